-- The Drowned Bell: its rooms, paths and things, as data. `at` is a square of the grid on which the rooms are built.
return {
  intro = "The river bell has been stolen, and the ferry cannot cross in the fog without it. Fetch it from the keep. "
    .. "Type orders such as look, take lantern, go north, help, restart and quit.",
  ending = "You raise the bell and ring it. Out in the fog, the ferry answers. You have won. "
    .. "Type restart to play again, or quit.",
  rooms = {
    {
      name = "Landing",
      at = { 0, 0 },
      description = "Wet planks and fog. The gate of the keep hangs open to the north.",
    },
    { name = "Courtyard", at = { 0, -1 }, description = "Weeds and puddles, and a track worn by one pair of boots." },
    { name = "Armoury", at = { -1, -1 }, description = "The racks have been picked nearly clean." },
    { name = "Kitchen", at = { 1, -1 }, description = "A cold hearth. Somebody hangs things on a nail by the door." },
    { name = "Great Hall", at = { 0, -2 }, description = "Gnawed bones cover the long table." },
    { name = "Belfry", at = { 0, -3 }, description = "Ropes sway in the draught." },
  },
  paths = {
    { from = "Landing", to = "Courtyard", name = "north", length = 15 },
    { from = "Courtyard", to = "Armoury", name = "west", length = 10 },
    { from = "Courtyard", to = "Kitchen", name = "east", length = 10 },
    { from = "Courtyard", to = "Great Hall", name = "north", length = 15, key = "iron key" },
    { from = "Great Hall", to = "Belfry", name = "north", length = 20, key = "bone key" },
  },
  items = {
    { name = "lantern", room = "Landing", description = "It makes the fog brighter, and no thinner." },
    { name = "iron key", room = "Kitchen", description = "The label says HALL." },
    {
      name = "sword",
      room = "Armoury",
      damage = 7,
      attackTime = 9,
      attackRecovery = 6,
      hitChance = 0.9,
      blockTime = 4,
      absorb = 6,
    },
    { name = "mail shirt", room = "Armoury", protection = 2, description = "Rusty, and better than wool." },
    { name = "bell", room = "Belfry", description = "Green bronze, about the size of a hat." },
  },
  prize = "bell",
  hero = {
    hp = 30,
    mana = 6,
    stun = 8,
    dodgeTime = 8,
    dodgeRecovery = 5,
    dodgeChance = 0.6,
    spells = { { name = "mend", mana = 3, heal = 10, castTime = 8, castChance = 0.9 } },
  },
  watchman = {
    fields = { name = "watchman", description = "He has walked this round for years.", hp = 15, damage = 3, stun = 10 },
    round = { "Courtyard", "Kitchen", "Courtyard", "Armoury" },
    remark = "Troll in the hall. I would take a sword, and block when he swings.",
  },
  troll = {
    room = "Great Hall",
    fields = {
      name = "troll",
      description = "Slow, and very strong. A key hangs round his neck.",
      hostile = true,
      hp = 28,
      stun = 6,
      damage = 8,
      attackTime = 16,
      attackRecovery = 14,
      carries = { { name = "bone key", description = "It has been chewed." } },
    },
  },
}
