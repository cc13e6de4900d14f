import assert from "node:assert/strict";
import { test } from "node:test";
import { faceField, totalOf } from "../../src/knockback/_page/js/dice/faces.js";
import {
  changesBetween,
  inUnits,
  isStepped,
  ownField,
  shownValue,
  typedValue,
} from "../../src/knockback/_page/js/ui/fields.js";

test("a metric table types metres and centimetres, and feet and inches are sent", () => {
  const behind = inUnits(ownField("at_ft", "Feet behind", "number"), "m");
  const thick = inUnits(ownField("thickness_in", "Thickness (in)", "number"), "m");
  assert.deepEqual(
    [behind.label, typedValue(behind, "6.096"), shownValue(behind, 10)],
    ["Metres behind", 20, 3.048],
  );
  assert.deepEqual([thick.label, typedValue(thick, "30.48")], ["Thickness (cm)", 12]);
  assert.equal(inUnits(ownField("right_ft", "Shift (ft)", "number"), "m").label, "Shift (m)");
});

test("dice are a number, a notation, or left to the default", () => {
  const damage = ownField("damage", "Damage", "dice", { default: 0 });
  assert.deepEqual(
    [" 7 ", "2d6+3", ""].map((text) => typedValue(damage, text)),
    [7, "2d6+3", 0],
  );
});

test("only what was changed is a change", () => {
  const opened = { name: "Goon", conditions: ["dazed"], bruises: 1 };
  assert.deepEqual(changesBetween(opened, { ...structuredClone(opened), bruises: 2 }), {
    bruises: 2,
  });
});

test("2d6+3 asks for 2 to 12, and sends the 3 with it", () => {
  const dice = { low: 5, high: 15, modifier: 3 };
  const { low, high } = faceField(dice);
  assert.deepEqual([low, high, totalOf(dice, 7)], [2, 12, 10]);
});

test("a short range is stepped only if it starts somewhere, which a die does not", () => {
  const stepped = (more) => isStepped(ownField("n", "N", "integer", more));
  assert.equal(stepped({ low: -5, high: 5, default: 0 }), true);
  assert.equal(stepped({ low: 2, high: 12 }), false);
  assert.equal(stepped({ low: 0, default: 0 }), false);
});
