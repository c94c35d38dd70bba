// The building gestures on a phone.
import { testGestures } from "./gestures";
import { Finger } from "./hands";

await testGestures((ana) => new Finger(ana), { hasTouch: true, isMobile: true, viewport: { width: 390, height: 760 } });
