// Draws the icons of the installed site from `client/icon.svg`. Run `npm run icons` if that changes.

import { readFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "@playwright/test";
import { repository } from "./support/server.ts";

/** The mark's share of the width, and the corners' radius. Android and iOS cut their own shapes. */
const icons = [
  { name: "192", size: 192, mark: "72%", radius: "22%" },
  { name: "512", size: 512, mark: "72%", radius: "22%" },
  { name: "180", size: 180, mark: "68%", radius: "0" },
  { name: "maskable", size: 512, mark: "56%", radius: "0" },
];

test("the icons are drawn", async ({ page }) => {
  const drawing = readFileSync(join(repository, "client/icon.svg"), "utf8");
  for (const { name, size, mark, radius } of icons) {
    await page.setViewportSize({ width: size, height: size });
    await page.setContent(`<style>
      div { position: fixed; inset: 0; display: grid; place-items: center; }
      div { background: #1f2430; border-radius: ${radius}; }
      svg { width: ${mark}; }
    </style><div>${drawing}</div>`);
    const path = join(repository, `client/offline/icons/${name}.png`);
    await page.screenshot({ path, omitBackground: true });
  }
});
