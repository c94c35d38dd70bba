// Health, death, the player list and a ride, in the page. With $PICTURE set, it saves pictures under that prefix.
import assert from "node:assert/strict";
import { after, test } from "node:test";
import { startServer } from "../support/server";
import { near } from "./near";
import { eventually, hostHas, launch, type Visitor, visit } from "./visitor";

const setup = `local team = Instance.new("Team", game:GetService("Teams"))
  team.Name, team.TeamColor = "<b>Reds</b>", BrickColor.new("Bright red")`;
const [server, browser] = await Promise.all([startServer({ setup }), launch()]);
after(() => Promise.all([browser.close(), server.stop()]));

const lua = (source: string) => server.console(`lua ${source.replace(/\n/g, " ")}`);

async function picture({ page }: Visitor, name: string) {
  if (process.env.PICTURE) await page.screenshot({ path: `${process.env.PICTURE}${name}.png`, caret: "initial" });
}

const ana = await visit(browser, server.invite, "Ana");
const bo = await visit(browser, server.invite, "Bo", { viewport: { width: 360, height: 640 }, hasTouch: true });

test("the player list ranks players by their leaderstats, under their teams, and fits a phone", async () => {
  await lua(`for index, player in ipairs(game.Players:GetPlayers()) do
    local stats = Instance.new("Folder", player) stats.Name = "leaderstats"
    for _, name in ipairs({ "Coins", "Wins", "Deaths" }) do
      local stat = Instance.new("IntValue", stats) stat.Name, stat.Value = name, index * (name == "Wins" and 1234567 or 5)
    end
    local rank = Instance.new("StringValue", stats) rank.Name, rank.Value = "Rank", "<i>new</i>"
  end`);
  const rows = () => ana.page.locator(".players li").allInnerTexts();
  await eventually(async () =>
    assert.deepEqual(
      (await rows()).map((row) => row.split(/\s+/).join(" ").trim()),
      [
        "Coins Wins Deaths Rank",
        "<b>Reds</b> 15 3.7M 15",
        "Bo 10 2.47M 10 <i>new</i> Trust",
        "Ana 5 1.23M 5 <i>new</i> you",
      ],
    ),
  );
  await bo.page.getByRole("button", { name: "Show or hide players" }).tap();
  const box = (await bo.page.getByRole("list", { name: "Players" }).boundingBox())!;
  assert.ok(box.x >= 0 && box.x + box.width <= 360, JSON.stringify(box));
  await picture(bo, "phone");
});

test("a hurt character has a health bar, and a dead one obeys no key until it is back", async () => {
  const meter = ana.page.getByRole("meter", { name: "Health" });
  assert.equal(await meter.count(), 0);
  await lua(`workspace.Ana.Humanoid:TakeDamage(40) workspace.Bo.Humanoid:TakeDamage(70)
    Instance.new("ForceField", workspace.Bo) game.Players.CharacterAutoLoads = false`);
  await eventually(async () => assert.equal(await meter.getAttribute("aria-valuenow"), "60"));
  await ana.page.locator(".health-tag").waitFor();
  await picture(ana, "hurt");
  await bo.leave();
  await lua("workspace.Ana.Humanoid.Health = 0");
  await eventually(async () => assert.equal(await meter.getAttribute("aria-valuenow"), "0"));
  const where = await ana.position();
  await ana.page.keyboard.press("KeyW", { delay: 300 });
  await ana.settled();
  await picture(ana, "dead");
  assert.deepEqual(await ana.position(), where);
  await lua("game.Players.Ana:LoadCharacter()");
  await meter.waitFor({ state: "hidden" });
});

test("a moving part carries the player, and a script can make the player jump", async () => {
  await lua(`local raft = Instance.new("Part", workspace)
    raft.Name, raft.Size, raft.Position = "Raft", Vector3.new(12, 1, 12), Vector3.new(50, 20, 0)
    workspace.Ana.Humanoid.CanFly = false workspace.Ana:PivotTo(CFrame.new(50, 24, 0))`);
  await eventually(async () => near(await ana.position(), [50, 23, 0]));
  await lua(`local tween = game.TweenService:Create(workspace.Raft, TweenInfo.new(3), { Position = Vector3.new(110, 40, 0) })
    tween:Play() tween.Completed:Wait()`);
  await hostHas(server, "workspace.Ana:GetPivot().Position", [110, 43, 0], 0.2);
  await lua("workspace.Ana.Humanoid.Jump = true workspace.Ana.Humanoid.Jumping:Wait() workspace.Raft.Name = 'Left'");
  await hostHas(server, "workspace:FindFirstChild('Left') and 1 or 0", 1);
  await ana.leave();
});
