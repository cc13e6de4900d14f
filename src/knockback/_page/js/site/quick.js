// What the site adds to the quick ruling, which is its front door.

import { host } from "../server/host.js";
import { h } from "../ui/dom.js";

host.fromQuick = () => h("a", { class: "button small", href: "index.html" }, "GM's table");
