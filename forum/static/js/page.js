// What every page does once it has loaded.

import { localiseTimes } from "./times.js";

localiseTimes(document);
