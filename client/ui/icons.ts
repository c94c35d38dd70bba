/** SVG path data on a 24 by 24 grid, drawn as strokes. */
export const ICONS = {
  block: "M12 3l8 4.5v9L12 21l-8-4.5v-9zM4 7.5l8 4.5 8-4.5M12 12v9",
  undo: "M9 5L4 10l5 5M4 10h10a5 5 0 010 10h-3",
  redo: "M15 5l5 5-5 5M20 10H10a5 5 0 000 10h3",
  fly: "M21 4L3 11l7 3 3 7zM10 14L21 4",
  door: "M13 4H5v16h8M10 12h11M17 8l4 4-4 4",
  eye: "M2 12q10-14 20 0q-10 14-20 0zM12 9.5a2.5 2.5 0 100 5 2.5 2.5 0 000-5z",
  download: "M12 4v11M7 11l5 5 5-5M5 20h14",
  upload: "M12 16V5M7 9l5-5 5 5M5 20h14",
  people: "M9 5a3 3 0 100 6 3 3 0 000-6zM3 20a6 6 0 0112 0M16 5a3 3 0 010 6M18 15a6 6 0 013 5",
  link: "M9 15l6-6M11 7l2-2a4.2 4.2 0 016 6l-2 2M13 17l-2 2a4.2 4.2 0 01-6-6l2-2",
  console: "M5 7l5 5-5 5M12 18h7",
  help: "M8.5 8.5a3.5 3.5 0 115.2 3c-1.2.8-1.7 1.4-1.7 3M12 19v.1",
  add: "M12 5v14M5 12h14",
  close: "M6 6l12 12M18 6L6 18",
  up: "M6 15l6-6 6 6",
  down: "M6 9l6 6 6-6",
};
