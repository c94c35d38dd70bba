// What reaches pages of the sounds that the server and LocalScripts play.
import assert from "node:assert/strict";
import { test } from "node:test";
import { folder } from "../support/binary";
import { tone } from "../support/media";
import { type Guest, serverFor, until } from "../support/server";

const music = (main: string) => ({
  args: ["--trust"],
  packs: [
    folder({
      "tools.lua": 'return { name = "music", services = { { name = "Main", script = "main.lua" } } }',
      "main.lua": `local function sound(name, id)
        local made = Instance.new("Sound")
        made.Name, made.SoundId = name, id
        made.Parent = workspace
        return made
      end ${main}`,
      "long.wav": tone(120),
      "short.wav": tone(0.2),
    }),
  ],
});

const heardBy = (guest: Guest) => guest.view.hearing.at([0, 0, 0]);
const printed = (guest: Guest, text: string) => until(() => guest.all("output").some((line) => line.text === text));

test("each Play starts a sound again for everyone, and a latecomer joins it where it is", async (t) => {
  const { server, enter } = await serverFor(t, music('sound("Song", "long.wav").PlaybackSpeed = 2'));
  const ana = await enter("Ana");
  assert.deepEqual(await until(() => ana.view.hearing.takeWanted()[0]), "long.wav");
  await server.console("lua workspace.Song:Play()");
  const first = await until(() => heardBy(ana)[0]);
  await server.console("lua workspace.Song:Play()");
  await until(() => heardBy(ana)[0]?.cue !== first.cue);
  await until(() => (heardBy(ana)[0]?.position ?? 0) > 2);
  const ben = await enter("Ben");
  const behind = () => (heardBy(ana)[0]?.position ?? 0) - (heardBy(ben)[0]?.position ?? -99);
  await until(() => Math.abs(behind()) < 1);
  await server.console("lua workspace.Song:Stop()");
  await until(() => heardBy(ana).length + heardBy(ben).length === 0);
});

test("a LocalScript hears the server's events, and plays for its own player alone", async (t) => {
  const { server, enter } = await serverFor(
    t,
    music(`sound("Song", "long.wav") sound("Click", "short.wav")
      game.Players.PlayerAdded:Connect(function(player)
        if player.Name ~= "Ana" then return end
        local script = Instance.new("LocalScript")
        script.Source = [[workspace.Click:Play() workspace.Click.Ended:Wait() workspace.Song:Play()
          workspace.Click.Ended:Connect(function() print("ended") end) print(workspace.Song.TimeLength)]]
        script.Parent = player.PlayerScripts
      end)`),
  );
  const [ben, ana] = [await enter("Ben"), await enter("Ana")];
  await printed(ana, "120.0");
  assert.deepEqual([heardBy(ana).map((heard) => heard.soundId), heardBy(ben)], [["long.wav"], []]);
  await ana.answered();
  await server.console("lua workspace.Click:Play()");
  await printed(ana, "ended");
});

test("a sound that is made and removed in one tick is heard, with PlayOnRemove", async (t) => {
  const { server, enter } = await serverFor(t, music(""));
  const ana = await enter("Ana");
  await server.console(`lua local part, sound = Instance.new("Part", workspace), Instance.new("Sound") \
    part.Position, sound.SoundId, sound.PlayOnRemove, sound.Parent = Vector3.new(20, 0, 0), "long.wav", true, part \
    part:Destroy()`);
  const { gain, place } = await until(() => heardBy(ana)[0]);
  assert.deepEqual([gain, place], [0.25, [20, 0, 0]]);
});

test("Roblox's ids share one notice, and each missing file has its own", async (t) => {
  const { server } = await serverFor(
    t,
    music(`for id = 1, 5 do sound("Theirs", "rbxassetid://" .. id) sound("Lost", "lost.ogg") end
      Instance.new("Decal", workspace).Texture = "rbxasset://textures/face.png"
      Instance.new("Decal", workspace).Texture = "short.wav"
      sound("Fine", "short.wav") print("went on")`),
  );
  await until(() => `${server.stdout}${server.log}`.includes("went on"));
  await until(() => server.log.includes("short.wav"));
  const notices = server.log.split("\n").filter((line) => /Roblox|no pack has/.test(line));
  assert.equal(notices.length, 3, server.log);
  assert.match(notices[0], /Roblox's sounds and pictures: .* rbxassetid:\/\/1, in Workspace.Theirs.SoundId/);
  assert.match(notices[1], /lost.ogg: no pack has a sound at that path. It is in Workspace.Lost.SoundId/);
  assert.match(notices[2], /short.wav: no pack has a picture/);
});

test("a tool can copy a sound that has played and an emitter that has emitted", async (t) => {
  const { server, enter } = await serverFor(t, music(""));
  const ana = await enter("Ana", server.admin);
  await server.console(`lua local part = Instance.new("Part", workspace) part.Position = Vector3.new(20, 1, 0) \
    local sound = Instance.new("Sound", part) sound.SoundId = "long.wav" sound:Play() \
    Instance.new("ParticleEmitter", Instance.new("Attachment", part)):Emit()`);
  await until(() => heardBy(ana).length === 1);
  await ana.use("Move");
  ana.clickAt(20, 0);
  ana.send(["key", "LeftControl", true], ["key", "D", true], ["key", "D", false], ["key", "LeftControl", false]);
  await until(() => ana.named("ParticleEmitter").length === 2);
  await ana.answered();
  assert.deepEqual([ana.all("refusal"), ana.named("Sound").length, heardBy(ana).length], [[], 2, 2]);
});

test("a saved sound that was playing plays when its world is opened", async (t) => {
  const setup =
    'local sound = Instance.new("Sound", workspace) sound.SoundId, sound.Looped = "long.wav", true sound:Play()';
  const { enter } = await serverFor(t, { ...music(""), setup });
  const ana = await enter("Ana");
  assert.equal((await until(() => heardBy(ana)[0])).looped, true);
});
