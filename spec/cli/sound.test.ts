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
  assert.deepEqual(server.log.match(/Workspace\.\w+\.\w+ is "[^"]*": \S+ \S+/g), [
    'Workspace.Theirs.SoundId is "rbxassetid://1": Roblox\'s sounds',
    'Workspace.Lost.SoundId is "lost.ogg": no pack',
    'Workspace.Decal.Texture is "short.wav": no pack',
  ]);
});
