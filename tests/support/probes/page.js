// Uses an export's page in Chromium, as a person would, and prints what it saw.

import { chromium } from "playwright-core";

const [executablePath, address, picture, ...steps] = process.argv.slice(2);
const args = ["--enable-unsafe-swiftshader", "--disable-background-networking", "--disable-quic"];
const browser = await chromium.launch({ executablePath, args });
const page = await browser.newPage({ viewport: { width: 1200, height: 720 } });
page.setDefaultTimeout(90_000);
const errors = [];
page.on("pageerror", (error) => errors.push(error.message));
page.on("dialog", (dialog) => (errors.push(dialog.message()), dialog.dismiss()));
await page.goto(address);
await page.getByText("Loading…").waitFor({ state: "hidden" });
for (const [action, name, value] of steps.map((step) => JSON.parse(step))) {
  if (action === "click") await page.getByRole("button", { name, exact: true }).click();
  if (action === "slide") await page.getByRole("slider", { name, exact: true }).fill(value);
  if (action === "view") await page.getByLabel("View").selectOption(name);
  if (action === "await") await page.getByText(name).first().waitFor();
}
await page.screenshot({ path: picture });
const texts = (selector) => page.locator(selector).allTextContents();
const seen = { clips: await texts("#clips button"), log: await texts("#log li"), status: await texts("#status:visible") };
const root = await page.evaluate(() => window.player?.node("HP_Root")?.quaternion.toArray());
console.log(JSON.stringify({ ...seen, root, errors }));
await browser.close();
