// The touch controls: a stick to move, and buttons to jump, rise and sink. The style sheet hides them from a mouse.
import { element, icon, onDrag } from "../ui/dom";
import type { Pilot } from "./pilot";

export function touchControls(pilot: Pilot, wake: () => void): HTMLElement {
  const knob = element("i");
  const stick = element("div", { className: "stick" }, knob);
  const steer = (x: number, y: number) => {
    pilot.stick.set(x, y).clampLength(0, 1);
    knob.style.translate = `${pilot.stick.x * 75}% ${pilot.stick.y * 75}%`;
    wake();
  };
  onDrag(stick, { move: ({ across, down }) => steer(across * 3 - 1.5, down * 3 - 1.5), end: () => steer(0, 0) });

  const liftButton = (name: "up" | "down", label: string, lift: number) => {
    const button = element("div", { className: `lift ${name}`, role: "button", ariaLabel: label }, icon(name));
    const hold = (amount: number) => {
      if (amount > 0 && pilot.lift <= 0) pilot.jump();
      pilot.lift = amount;
      wake();
    };
    onDrag(button, { move: () => hold(lift), end: () => hold(0) });
    return button;
  };
  return element("div", { className: "touch" }, stick, liftButton("down", "Sink", -1), liftButton("up", "Jump", 1));
}
