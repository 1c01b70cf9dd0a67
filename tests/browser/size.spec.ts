import { expect, test } from "./support/test.ts";

const budgetBytes = 700_000;

test("everything loaded before the first move is under 700 KB", async ({ page, board }) => {
  await board.open("charges-first-spark");
  const bytes = await page.evaluate(() =>
    performance
      .getEntries()
      .filter((entry) => entry instanceof PerformanceResourceTiming)
      .reduce((sum, entry) => sum + entry.transferSize, 0),
  );
  console.log(`First load: ${bytes} bytes of ${budgetBytes}`);
  expect(bytes).toBeGreaterThan(100_000);
  expect(bytes).toBeLessThan(budgetBytes);
});
