// A part as Colyseus holds it.

export const FLOATS = ["x", "y", "z", "qx", "qy", "qz", "qw", "sx", "sy", "sz", "transparency"] as const;
export const FIELDS = [...FLOATS, "color", "material", "shape", "name"] as const;
/** A field that is left out is at its default, and is not sent. */
export type Block = Partial<Record<(typeof FIELDS)[number], number | string>>;
