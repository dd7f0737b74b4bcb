package chunklab.cli;

import static org.assertj.core.api.Assertions.assertThat;

import chunklab.crash.Verdicts;
import chunklab.grid.ChunkPos;
import chunklab.nbt.CompoundTag;
import chunklab.nbt.Nbt;
import chunklab.region.RegionFile;
import chunklab.region.StorageOptions;
import chunklab.region.WriteMode;
import chunklab.reports.crash.CrashSections;
import chunklab.reports.json.Json;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.openqa.selenium.By;
import org.openqa.selenium.Keys;
import org.openqa.selenium.WebElement;
import org.openqa.selenium.chrome.ChromeDriver;
import org.openqa.selenium.interactions.Actions;

/** What a reader does with a report after its headline: point, tap, use the keys, and read it on a phone in the dark. */
class ReadingBrowserTest {
    /** Each piece of text that the chart library has drawn, with its box. */
    private static final String CHART_TEXTS = """
            const textsOf = chart => echarts.getInstanceByDom(chart).getZr().storage.getDisplayList(true)
              .filter(part => part.type === 'tspan' && part.style.text.trim()).map(part => {
                const box = part.getBoundingRect().clone();
                box.applyTransform(part.getComputedTransform());
                return {text: part.style.text, fill: part.style.fill, left: box.x + 1, right: box.x + box.width - 1, top: box.y + 1, bottom: box.y + box.height - 1};
              });
            """;

    private static final String FAULTS = InvariantsBrowserTest.CONTRAST + CHART_TEXTS + """
            const faults = new Set();
            const behind = e => (c => c === 'rgba(0, 0, 0, 0)' ? behind(e.parentElement) : c)(getComputedStyle(e).backgroundColor);
            document.querySelectorAll('details').forEach(folded => folded.open = true);
            for (const e of document.querySelectorAll('main *:not(script, option)')) {
              if (e.getBoundingClientRect().right > arguments[0] || e.scrollWidth > e.clientWidth + 1 && e.matches('pre, div, p, td')) faults.add('cut: ' + e.textContent.slice(0, 80));
              if (e.textContent && contrast(getComputedStyle(e).color, behind(e)) < 4.5) faults.add('faint: ' + e.textContent.slice(0, 80));
            }
            for (const chart of document.querySelectorAll('.chart')) {
              textsOf(chart).forEach((a, index, all) => {
                if (a.left < 0 || a.top < 0 || a.right > chart.clientWidth || a.bottom > chart.clientHeight) faults.add('cut: ' + a.text);
                if (contrast(a.fill, behind(chart)) < 4.5) faults.add('faint: ' + a.text);
                all.slice(0, index).filter(b => a.left < b.right && b.left < a.right && a.top < b.bottom && b.top < a.bottom)
                  .forEach(b => faults.add(a.text + ' overlaps ' + b.text));
              });
            }
            return [...faults];
            """;

    private static Path pages;

    private ChromeDriver browser;

    @BeforeAll
    static void write(@TempDir Path folder) throws IOException {
        pages = folder;
        Cli.run("report", Cli.fixture("results-paper.json"), "--out", folder.resolve("tune"))
                .exits(0);
        Cli.world(folder.resolve("it's mine/DIM-1"), "full", true);
        Cli.run("inspect", folder.resolve("it's mine"), "--out", folder.resolve("inspect"))
                .exits(1);
        String longName = ReportTest.jmh("Long" + "Name".repeat(20) + ".x", "avgt", "us/op", "\"rawData\":[[1234567]]");
        Cli.run(
                        "report",
                        Files.writeString(folder.resolve("jmh.json"), "[" + longName + "]"),
                        "--out",
                        folder.resolve("jmh"))
                .exits(0);
        List<Map<String, Object>> results = new ArrayList<>();
        for (int size = 1; size <= 4; size++) {
            results.add(JmhReportTest.pool("lane", size, 9e6 / size, 0.1));
            results.add(JmhReportTest.codec(
                    "libdeflate-" + size, 100 * size, Map.of("sectorBytes", Map.of("score", 9000 - size))));
        }
        Path drawn = Files.writeString(folder.resolve("drawn.json"), Json.compact(results));
        Cli.run("report", drawn, "--out", folder.resolve("codecs-and-pools")).exits(0);
        Path before = Cli.fixture("results-v1.json");
        Cli.run("report", Cli.fixture("results-paper.json"), "--baseline", before, "--out", folder.resolve("changes"))
                .exits(0);
        CrashSections.page(List.of(Verdicts.of(WriteMode.UNSYNCED, Verdicts.Budget.SMALL, 1)), Map.of())
                .writeTo(folder.resolve("crash/index.html"));
    }

    @BeforeEach
    void start() {
        browser = BrowserTest.browser();
    }

    private void open(String page) {
        browser.get(pages.resolve(page).resolve("index.html").toUri().toString());
    }

    private void openUnfolded(String page) {
        open(page);
        browser.executeScript("document.querySelectorAll('.folded > details').forEach(fold => fold.open = true)");
    }

    @Test
    void ofTwoCloseCurvesTheOneThatIsPointedAtGivesItsValue() {
        open("tune");
        assertThat(strings("""
                const figure = document.querySelector('figure');
                const curve = (name, y) => ({name, colour: 0, points: [1, 2].map(x => ({x, y: x * y, low: 0, high: 0}))});
                figure.firstElementChild.textContent = JSON.stringify(
                  {kind: 'Curves', title: 't', xName: 'x', yName: 'y', marks: [], curves: [curve('first', 100), curve('second', 98)]});
                drawAll();
                const surface = figure.querySelector('.surface');
                const {left, top} = surface.getBoundingClientRect();
                return [200, 196].map(value => {
                  const [x, y] = echarts.getInstanceByDom(surface).convertToPixel('grid', [2, value]);
                  surface.onpointerdown({clientX: left + x, clientY: top + y});
                  return figure.querySelector('.readout').textContent.split(',')[0];
                });
                """)).containsExactly("first", "second");
    }

    private void press(CharSequence... keys) {
        new Actions(browser).sendKeys(keys).perform();
    }

    private String text(String selector) {
        return browser.findElement(By.cssSelector(selector)).getText();
    }

    private List<String> strings(String script, Object... arguments) {
        return ((List<?>) browser.executeScript(script, arguments))
                .stream().map(String::valueOf).toList();
    }

    private List<String> texts(String selector) {
        return strings("return [...document.querySelectorAll(arguments[0])].map(e => e.textContent)", selector);
    }

    private long sum(String selector) {
        return texts(selector).stream()
                .mapToLong(cell -> Long.parseLong(cell.replace(",", "")))
                .sum();
    }

    @ParameterizedTest
    @CsvSource({
        "tune, 390, dark",
        "tune, 1140, light",
        "inspect, 390, dark",
        "crash, 390, light",
        "jmh, 390, dark",
        "codecs-and-pools, 390, light",
        "changes, 390, dark"
    })
    void nothingIsCutOrFaintOrOverlaps(String page, int pixels, String scheme) {
        BrowserTest.screen(pixels, scheme);
        open(page);
        browser.executeScript("document.querySelectorAll('.surface').forEach(figure => figure.onfocus())");
        assertThat(strings(FAULTS, pixels)).isEmpty();
    }

    @Test
    void theTabKeyReachesEveryFigureAndEachThenGivesAValue() {
        openUnfolded("tune");
        int stops = texts("a, summary, button, select, .surface").size();
        press(Keys.TAB.toString().repeat(stops));
        assertThat(browser.switchTo().activeElement().getText()).isEqualTo("Download the raw data");
        assertThat(texts(".readout"))
                .hasSize(texts("figure").size() - texts(".story").size())
                .allMatch(line -> line.matches(".*\\d.*") && !line.matches(".*(NaN|undefined).*"));
    }

    @Test
    void aBarGivesItsExactValueToTheMouseTheKeysAndAFinger() {
        openUnfolded("tune");
        WebElement chart = browser.findElement(By.cssSelector("[aria-label='Compressing a chunk']"));
        WebElement line = chart.findElement(By.xpath("following-sibling::*"));
        browser.executeScript("arguments[0].scrollIntoView({block: 'center'})", chart);
        new Actions(browser, Duration.ZERO)
                .moveToElement(chart, 0, 15 - chart.getSize().height / 2)
                .perform();
        assertThat(line.getText())
                .startsWith("deflate (now, and advised): 841.716 µs; 95% interval 786.845 to 896.588.");
        chart.sendKeys(Keys.ARROW_DOWN);
        assertThat(line.getText()).startsWith("lz4: 79.");
        Object lowest = browser.executeScript(
                "const box = arguments[0].getBoundingClientRect(); return {x: box.left + 200, y: box.bottom - 5}",
                chart);
        browser.executeCdpCommand(
                "Input.dispatchTouchEvent", Map.of("type", "touchStart", "touchPoints", List.of(lowest)));
        browser.executeCdpCommand("Input.dispatchTouchEvent", Map.of("type", "touchEnd", "touchPoints", List.of()));
        assertThat(line.getText()).startsWith("zstd-3");
    }

    @Test
    void chartsNameTheirUnitsAndMarkBothSettingsAndTermsAreExplainedAtTheirFirstUse() {
        openUnfolded("tune");
        List<String> charts = strings(
                CHART_TEXTS
                        + "return [...document.querySelectorAll('.chart')].map(chart => textsOf(chart).map(part => part.text).join('|'))");
        assertThat(charts).allMatch(words -> words.matches(".*(seconds|chunks a second).*"));
        assertThat(charts.get(0)).contains("workers", "now: 4", "advised: 13");
        assertThat(String.join("|", charts)).contains("sync (advised)", "unsynced (now)", "deflate (now, and advised)");
        List<String> blocks = strings(
                "return [...document.querySelectorAll('header, article, section')].map(e => e.innerText.toLowerCase())");
        for (String term : List.of("lane", "sidecar", "sector", "in flight")) {
            assertThat(blocks.stream()
                            .filter(block -> block.contains(term))
                            .findFirst()
                            .orElseThrow())
                    .contains("\n" + term + ": ");
        }
    }

    @Test
    void theStepperOpensOnTheCommonestLossAndSaysAtEachStepWhatIsAtRisk() {
        open("crash");
        assertThat(text("option:checked")).isEqualTo("unsynced: in-file to in-file, undecodable after a power cut");
        assertThat(text("section:last-of-type .answer"))
                .contains(texts("option").size() + " kinds of loss");
        press(Keys.TAB, Keys.TAB, Keys.TAB);
        List<String> steps = new ArrayList<>(List.of(text(".story")));
        for (int step = 0; step < 20 && !text(".caption").contains("Verdict"); step++) {
            press(Keys.ENTER);
            steps.add(text(".story"));
        }
        assertThat(steps.get(0)).contains("No crash now would do harm");
        assertThat(steps)
                .anyMatch(step -> step.contains("writes the header") && step.contains("is at risk: a power cut"));
        assertThat(text(".risk")).contains("does not decode", "generates new land");
        assertThat(browser.switchTo().activeElement().getText()).contains("Next");
    }

    @Test
    void theDamageTableAndTheMapLeadToThePlaceAndToTheCommand() {
        open("inspect");
        String teleport = "/execute in minecraft:the_nether run tp @s -8 ~ 24";
        assertThat(texts("td.command code"))
                .containsExactly(
                        "java -jar chunklab.jar repair \"" + pages.resolve("it's mine") + "\" --from BACKUP", teleport);
        assertThat(texts("td.command var")).containsExactly("BACKUP");
        press(Keys.TAB, Keys.ENTER);
        assertThat(browser.executeScript("return getSelection().toString()"))
                .isEqualTo(texts("td.command code").get(0));
        press(Keys.TAB, Keys.TAB, Keys.TAB, Keys.ENTER);
        assertThat(texts(".chosen code")).isEqualTo(texts("td.command code"));
        press(Keys.TAB, Keys.TAB, Keys.TAB, Keys.HOME);
        assertThat(texts(".readout code")).containsExactly("/execute in minecraft:the_nether run tp @s -504 ~ 8");
        assertThat(texts(".chosen code")).isEqualTo(texts("td.command code"));
    }

    @Test
    void theCountsOfASurveyAgree() {
        open("inspect");
        assertThat(text(".lede")).startsWith("2 whole chunks in 1 region file; 1 damaged");
        assertThat(text("figcaption")).contains("2 whole, 1 damaged");
        assertThat(sum("section:first-of-type [data-column=Chunks]")).isEqualTo(1);
        assertThat(sum("[data-column='Whole chunks']")).isEqualTo(2);
        assertThat(sum("[data-column='Chunks of terrain']")).isEqualTo(2);
    }

    /** Past 32 regions a square is a region. The largest here has the most chunks, and the smallest ones. */
    @Test
    void bySizeTheLargestRegionIsTheDarkest() throws IOException {
        for (int region = 0; region < 33; region++) {
            Path path = pages.resolve("wide/region/r." + region + ".0.mca");
            try (RegionFile file =
                    RegionFile.open(path, StorageOptions.defaults().with(WriteMode.UNSYNCED))) {
                for (int x = 32 * region; x < 32 * region + (region == 20 ? 32 : 1); x++) {
                    CompoundTag chunk =
                            SmallWorlds.terrain(x).putString("Filler", region == 20 ? "" : "makes this chunk larger");
                    file.write(new ChunkPos(x, 0), Nbt.write(chunk));
                }
            }
        }
        Cli.run("inspect", pages.resolve("wide"), "--out", pages.resolve("wide-page"))
                .exits(0);
        open("wide-page");
        assertThat(strings("""
                const map = document.querySelector('canvas');
                const side = (map.width - 4) / 33;
                const ink = [...Array(33).keys()].map(at => map.getContext('2d').getImageData((at + 0.5) * side, side / 2, 1, 1).data[3]);
                return ink.flatMap((one, at) => one === Math.max(...ink) ? [String(at)] : []);
                """)).containsExactly("20");
    }
}
