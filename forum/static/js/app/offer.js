// Offers pushes above the reply box, once.

import { element } from "../element.js";
import { account, note } from "./device.js";

const link = element("a", { href: "/notifications/settings#push" }, "Turn on push notifications");
document.querySelector("form.composer").before(element("p", { className: "aside-line" }, "This device can tell you when it's your turn. ", link));
note(`push/${account}`, "off");
note("posted", "");
