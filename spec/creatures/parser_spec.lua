local creatures = require("@stock/creatures")
local new_stage = require("./stage")

local stage, ana, log, vault

-- What the lines lead to, such as "take lamp, go Yard". A refusal is its text in brackets.
local function play(...)
  for _, line in ipairs({ ... }) do
    assert.is_true(creatures.order(ana, line))
    sim.advance(60)
  end
  local happened = table.concat(log, ", ")
  log = {}
  return happened
end

before_each(function()
  stage, log = new_stage(), {}
  ana, vault = stage.fighter("Ana", { controlled = true }), creatures.room({ name = "Vault" })
  creatures.path({ from = stage.yard, to = vault, name = "east", length = 1, key = "iron key" })
  creatures.item({ name = "lamp", room = stage.hall })
  creatures.item({ name = "sword", room = stage.hall, damage = 1 })
  creatures.item({ name = "cloak", room = stage.hall, protection = 1 })
  creatures.item({ name = "anvil", room = stage.hall, fixed = true })
  creatures.item({ name = "iron key", room = stage.yard })
  creatures.item({ name = "bone key", room = stage.yard })
  stage.fighter("dummy", { controlled = true, hp = 999 })
  for kind in ("go open take drop wield unwield wear remove say wait look attack refuse"):gmatch("%a+") do
    creatures.on(kind, function(event)
      local about = event.target and event.target.Name or event.detail
      log[#log + 1] = kind == "refuse" and ("[%s]"):format(about:match("[^.?]*")) or kind .. " " .. (about or "room")
    end)
  end
end)

describe("the default parser reads", function()
  for _, example in ipairs({
    { "take lamp and sword", "take lamp, take sword" },
    { "Take the LAMP, the sword, and the cloak.", "take lamp, take sword, take cloak" },
    { "take lamp & sword\u{A0}AND\u{A0}cloak", "take lamp, take sword, take cloak" },
    { "take sword and wield it", "take sword, wield sword" },
    { "take lamp then go north", "take lamp, go Yard" },
    { "take lamp, and then north", "take lamp, go Yard" },
    { "take lamp and n", "take lamp, go Yard" },
    { "take lamp and yard", "take lamp, go Yard" },
    { "then take lamp and", "take lamp" },
    { "n.take iron key.e", "go Yard, take iron key, open iron key, go Vault" },
    { "go north and south; look", "go Yard, go Hall, look room" },
    { "look and wait 2 and look at lamp and sword", "look room, wait 2, look lamp, look sword" },
    { "wait 1.5", "[Wait for a whole number of units, from 1 to 1000]" },
    { "x lamp. take it. n. drop it", "look lamp, take lamp, go Yard, drop lamp" },
    { "take it", '[I do not know what "it" means yet]' },
    { "take lamp and sword then x cloak then drop them", "take lamp, take sword, look cloak, drop lamp, drop sword" },
    { "x dummy and take lamp and hit him", "look dummy, take lamp, attack dummy" },
    { "take lamp and attack it", "take lamp, [The lamp is not a creature]" },
    { "get sword, wield it, attack dummy with it, g", "take sword, wield sword, attack dummy, attack dummy" },
    { "again", "[There is nothing to do again yet]" },
    { "wait 3. again. again", "wait 3, wait 3, wait 3" },
    { "x lamp and sword and again", "look lamp, look sword, look lamp, look sword" },
    { "take lamp. g", "take lamp, [You have the lamp already]" },
    { "take all but lamp", "take sword, take cloak" },
    { "take all but the dummy and the lamp", "take sword, take cloak" },
    { "take everything except the lamp and the cloak", "take sword" },
    { "take all, except for lamp, sword", "take cloak" },
    { "x sword then take all but it and go north", "look sword, take lamp, take cloak, go Yard" },
    {
      "take all then drop all but sword and wield it",
      "take lamp, take sword, take cloak, drop lamp, drop cloak, wield sword",
    },
    { "take all but lamp and drop them", "take sword, take cloak, drop sword, drop cloak" },
    { "take lamp and sword. drop all but lamp and swrod", "take lamp, take sword, [You see no swrod]" },
    { "take lamp. n. take all but keys", "take lamp, go Yard, [There is nothing else to take here]" },
    { "pick the lamp up", "take lamp" },
    { "pick cloak up and put it on then take it off", "take cloak, wear cloak, remove cloak" },
    { "pick lamp and sword up and put them down", "take lamp, take sword, drop lamp, drop sword" },
    { "pick everything up except the sword", "take lamp, take cloak" },
    { "pick up sword, equip it, put it away", "take sword, wield sword, unwield sword" },
    { "take cloak, wear all, remove all", "take cloak, wear cloak, remove cloak" },
    { "go back", "[You have not come from anywhere]" },
    { "north then go back then back then return", "go Yard, go Hall, go Yard, go Hall" },
    { "take anvil and lamp then north", "[The anvil will not move], take lamp" },
    { "west then take lamp", "[You cannot go that way]" },
    { "up", "[You cannot go that way]" },
    { "take lamp and golden cup", "take lamp, [There is no golden cup to take here]" },
    { "take lamp and say Hi, all. Come and see it!", "take lamp, say Hi, all. Come and see it!" },
    { 'say "Wait, then go." then north', "say Wait, then go., go Yard" },
    { 'say "a" is a letter', 'say "a" is a letter' },
    { "n. take iron key. open the east door", "go Yard, take iron key, open iron key" },
    { "n. take iron key. unlock door with it", "go Yard, take iron key, open iron key" },
    { "n. take iron key. open the door to the vault", "go Yard, take iron key, open iron key" },
    { "n. take iron key. open vault", "go Yard, take iron key, open iron key" },
    { "n. take iron key. open lock box", "go Yard, take iron key, [You see no lock box]" },
    { "n. take iron key. open west", "go Yard, take iron key, [There is no way west]" },
    { "n. take iron key. open bone key", "go Yard, take iron key, [The bone key does not open]" },
    { "n. take iron key. open chest", "go Yard, take iron key, [You see no chest]" },
    { "n. take iron key. open south", "go Yard, take iron key, [There is no lock to open]" },
    {
      "n. take all. open east with bone key",
      "go Yard, take iron key, take bone key, [The bone key does not fit the way east]",
    },
  }) do
    it(example[1], function()
      assert.are.equal(example[2], play(example[1]))
    end)
  end

  it("names that hold separators or verbs", function()
    for _, name in ipairs({ "salt and pepper", "St. John's wort", "pick", "north star" }) do
      creatures.item({ name = name, room = stage.hall })
    end
    assert.are.equal(
      "take salt and pepper, take St. John's wort, take pick, take north star, go Yard",
      play("take salt and pepper and st. john's wort and pick and north star and north")
    )
  end)

  it("it as the enemy in a fight, when the last thing named is no creature", function()
    creatures.feud(ana, workspace.dummy)
    assert.are.equal("take lamp, attack dummy", play("take lamp and kill it"))
  end)

  it("the answer to its question", function()
    assert.are.equal("go Yard, [Which: iron key or bone key], take bone key", play("n", "take key", "the bone one"))
    assert.are.equal('drop bone key, [I do not know how to "iron"]', play("drop it", "iron"))
  end)

  it("a locked way as it, and no way back through a one-way path", function()
    assert.are.equal("go Yard, [The way east is locked], [You have no key for the way east]", play("n. e", "open it"))
    stage.south:Destroy()
    assert.are.equal("[No way leads back from here]", play("go back"))
  end)

  it("exits, which takes no time", function()
    local events = stage.record("tell", "take")
    play("exits and take lamp")
    assert.matches("^1 Ana tell Exits: north%., 1 Ana take", events())
  end)

  it("cancel at once, also for the rest of a line", function()
    creatures.order(ana, "wait 9 then take all then north")
    sim.advance(2)
    assert.are.equal("wait 9, take cloak", play("Cancel, then take cloak"))
  end)

  it("the costliest lines in a crowded room within the service's budget", function()
    for index = 1, 1000 do
      creatures.item({ name = "Old, worn coin " .. index, room = stage.hall, fixed = true })
      if index % 100 == 0 then task.wait() end
    end
    for _, line in ipairs({
      "take " .. ("coin z,"):rep(20),
      "take all but " .. ("coins,"):rep(19),
      "exits" .. (".g"):rep(490),
    }) do
      play(line, "cancel")
    end
    assert.are.equal("[Name at most 20 things at a time]", play("drop all but " .. ("coin,"):rep(190)))
  end)

  it("any jumble of its words without an error", function()
    local random, vocabulary = Random.new(3), {}
    for word in
      ("take drop put pick open x say n s back g all but except it them him up on with , . and then"):gmatch("%S+")
    do
      vocabulary[#vocabulary + 1] = word
    end
    table.move({ "lamp", "key", "the", '"', "door", "cast", "at", "exits" }, 1, 8, #vocabulary + 1, vocabulary)
    creatures.on("refuse", function(event)
      assert.does_not.match("%.lua", event.detail)
    end)
    for _ = 1, 1500 do
      local line = {}
      for index = 1, random:NextInteger(1, 7) do
        line[index] = vocabulary[random:NextInteger(1, #vocabulary)]
      end
      creatures.order(ana, table.concat(line, " "))
      sim.advance(6)
    end
    play("cancel")
    assert.are.equal("say done", play("say done"))
  end)
end)

describe("a pack's parser", function()
  local seen
  before_each(function()
    seen = {}
    creatures.parser(function(_, line)
      seen[#seen + 1] = line
      if line == "ring bell" then return false end
      if line == "bailar" then return false, "Ahora no." end
      return ({ ["otra vez"] = "again", viajar = "north then look", basta = "cancel" })[line]
    end)
  end)

  it("sees a line whole, and then each clause", function()
    assert.are.equal("take lamp, go Yard", play("ring bell then take lamp and ring bell, north"))
    local clauses = { "ring bell", "take lamp and ring bell", "ring bell", "north" }
    assert.are.same({ "ring bell then take lamp and ring bell, north", table.unpack(clauses) }, seen)
  end)

  it("has its orders repeated by again", function()
    play("ring bell", "g")
    assert.are.same({ "ring bell", "g", "ring bell" }, seen)
    assert.are.equal("go Yard, look room, look room, look room", play("viajar", "otra vez", "otra vez"))
  end)

  it("ends a line by refusing, or by cancelling", function()
    assert.are.equal("[Ahora no], wait 1", play("bailar then look", "wait then basta then look"))
  end)

  it("sees cancel and a dead player's lines at once", function()
    creatures.order(ana, "wait 50")
    sim.advance(1)
    creatures.order(ana, "look")
    creatures.order(ana, "cancel")
    assert.are.same({ "wait 50", "cancel" }, seen)
    creatures.set(ana, "DEAD")
    assert.is_true(creatures.order(ana, "ring bell"))
    assert.are.same({ false, "You are dead." }, { creatures.order(ana, "north") })
    assert.are.same({ "wait 50", "cancel", "ring bell", "north" }, seen)
  end)

  it("can revive a dead player, and can cancel from inside any line", function()
    creatures.parser(function(creature)
      if creatures.doing(creature) == "DEAD" then creatures.revive(creature) end
      creatures.order(creature, "cancel")
    end)
    creatures.set(ana, "DEAD")
    assert.are.equal("take lamp", play("take lamp"))
  end)
end)
