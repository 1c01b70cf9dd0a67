// The system's Firefox. Playwright drives only its own build, so Puppeteer does the driving here.
import puppeteer, { type KeyInput } from "puppeteer-core";
import { playEachGame } from "./support/other-browser.ts";

playEachGame(async () => {
  const executablePath = process.env.FIREFOX ?? "/usr/bin/firefox";
  const browser = await puppeteer.launch({ browser: "firefox", executablePath });
  const page = await browser.newPage();
  await page.setViewport({ width: 1280, height: 800 });
  return {
    goto: async (url) => void (await page.goto(url)),
    evaluate: (expression) => page.evaluate(expression),
    click: ({ x, y }) => page.mouse.click(x, y),
    press: (character) => page.keyboard.press(character as KeyInput),
    screenshot: () => page.screenshot(),
    close: () => browser.close(),
  };
});
