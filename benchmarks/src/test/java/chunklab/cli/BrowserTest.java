package chunklab.cli;

import static org.assertj.core.api.Assertions.assertThat;

import chunklab.reports.crash.CrashSections;
import chunklab.reports.invariants.Chapter;
import chunklab.reports.invariants.Effort;
import chunklab.reports.invariants.Invariant;
import chunklab.reports.invariants.InvariantsPage;
import chunklab.reports.records.CrashVerdict;
import chunklab.reports.records.CrashedProgram;
import chunklab.reports.saved.SavedRun;
import com.fasterxml.jackson.databind.ObjectMapper;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.junit.jupiter.api.Assumptions;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.openqa.selenium.By;
import org.openqa.selenium.WebElement;
import org.openqa.selenium.chrome.ChromeDriver;
import org.openqa.selenium.chrome.ChromeDriverService;
import org.openqa.selenium.chrome.ChromeOptions;
import org.openqa.selenium.logging.LogEntry;

/** Opens every kind of page in headless Chromium. Skipped unless the browser and its driver are on the PATH. */
class BrowserTest {
    private static final String HOSTILE = "</script><img src=x onerror=alert(1)><!--";
    private static final String PAINTED =
            "return [...document.querySelectorAll('figure')].filter(figure => figure.querySelector('.box') ||"
                    + " [...figure.querySelectorAll('canvas')].some(c => c.getContext('2d').getImageData(0, 0, c.width, c.height).data.some(v => v))).length";

    private static ChromeDriver browser;

    @TempDir
    Path folder;

    @BeforeEach
    void start() {
        browser();
    }

    /** All test classes share it, since starting one takes longer than most tests. */
    static ChromeDriver browser() {
        Optional<File> chromium = onPath("chromium");
        Optional<File> driver = onPath("chromedriver");
        Assumptions.assumeTrue(chromium.isPresent() && driver.isPresent(), "no chromium and chromedriver on the PATH");
        if (browser == null) {
            ChromeOptions options = new ChromeOptions()
                    .setBinary(chromium.get())
                    .addArguments(
                            "--headless",
                            "--disable-gpu",
                            "--disable-quic",
                            "--no-first-run",
                            "--disable-background-networking",
                            "--disable-component-update",
                            "--disable-sync",
                            // One renderer serves every page, and none is started for the browser's own windows.
                            "--disable-site-isolation-trials",
                            "--disable-features=SpareRendererForSitePerProcess,BackForwardCache,RenderDocument,WebUIOmniboxPopup,WebUIOmniboxAimPopup",
                            "--disable-dev-shm-usage");
            if (System.getProperty("user.name").equals("root")) {
                options.addArguments("--no-sandbox");
            }
            options.setCapability("goog:loggingPrefs", Map.of("browser", "ALL", "performance", "ALL"));
            browser = new ChromeDriver(
                    new ChromeDriverService.Builder()
                            .usingDriverExecutable(driver.get())
                            .withTimeout(Duration.ofMinutes(30))
                            .build(),
                    options);
            Runtime.getRuntime().addShutdownHook(new Thread(browser::quit));
        }
        screen(1140, "light");
        return browser;
    }

    /** A narrow screen is a phone's. */
    static void screen(int pixels, String scheme) {
        browser.executeCdpCommand(
                "Emulation.setDeviceMetricsOverride",
                Map.of("width", pixels, "height", 844, "deviceScaleFactor", 1, "mobile", pixels < 500));
        browser.executeCdpCommand(
                "Emulation.setEmulatedMedia",
                Map.of("features", List.of(Map.of("name", "prefers-color-scheme", "value", scheme))));
    }

    private static Optional<File> onPath(String name) {
        return Arrays.stream(System.getenv("PATH").split(File.pathSeparator, -1))
                .map(dir -> new File(dir, name))
                .filter(File::canExecute)
                .findFirst();
    }

    private String open(long figures) throws IOException {
        return open(folder.resolve("index.html"), figures);
    }

    /** Returns the page's text, once it has drawn this many figures with no error and no request. */
    static String open(Path page, long figures) throws IOException {
        assertThat(Files.size(page)).isLessThan(3_000_000);
        List.of("browser", "performance").forEach(browser.manage().logs()::get);
        browser.get(page.toUri().toString());
        assertThat(browser.findElements(By.tagName("figure"))).hasSize((int) figures);
        assertThat(browser.executeScript(PAINTED)).isEqualTo(figures);
        assertThat(browser.manage().logs().get("browser")).isEmpty();
        List<String> requested = new ArrayList<>();
        for (LogEntry entry : browser.manage().logs().get("performance")) {
            requested.add(new ObjectMapper()
                    .readTree(entry.getMessage())
                    .at("/message/params/request/url")
                    .asText());
        }
        assertThat(requested.stream().filter(url -> !url.isEmpty() && !url.startsWith("data:")))
                .singleElement()
                .matches(url -> url.endsWith("/index.html"));
        assertThat(browser.findElements(By.tagName("img"))).isEmpty();
        assertThat(browser.executeScript("return typeof JSON.parse(document.getElementById('raw').textContent)"))
                .isEqualTo("object");
        return (String) browser.executeScript("return document.querySelector('main').innerText");
    }

    @Test
    void theTuningPageDrawsWithABaselineAndKeepsAFoldersNameAsText() throws IOException {
        Path v1 = Cli.fixture("results-v1.json");
        Path renamed = Files.writeString(
                folder.resolve("results.json"), Files.readString(v1).replace("the sample world", HOSTILE));
        Cli.run("report", renamed, "--baseline", v1, "--out", folder).exits(0);
        assertThat(open(12)).contains("Tuning " + HOSTILE, "no detectable difference");
    }

    @Test
    void theTuningPageLeadsWithWhatWasGainedAndDrawsTheServersRuns() throws IOException {
        Cli.run("report", Cli.fixture("results-paper.json"), "--out", folder).exits(0);
        assertThat(open(12))
                .containsSubsequence(
                        "5,000 blocks",
                        "It helped",
                        "worker-threads: ",
                        "Contents",
                        "What has this server really done?");
    }

    @Test
    void thePageOfPlainJmhResultsDraws() throws IOException {
        Cli.run(
                        "report",
                        Files.writeString(
                                folder.resolve("jmh.json"),
                                "[" + ReportTest.jmh("A.x", "avgt", "us/op", "\"rawData\":[[1]]") + "]"),
                        "--out",
                        folder)
                .exits(0);
        assertThat(open(1)).contains("How long does A.x take?");
    }

    @Test
    void theSurveyDrawsItsMapsAndKeepsAChunksStringAsText() throws IOException {
        Cli.run("inspect", Cli.world(folder.resolve("world"), HOSTILE + "\ud800", true), "--out", folder)
                .exits(1);
        assertThat(open(2)).contains(HOSTILE, "past the end of the file");
    }

    @Test
    void theCrashPageStepsThroughACounterexampleToItsVerdict() throws IOException {
        CrashSections.page(
                        SavedRun.read(Cli.fixture("results-v1.json"))
                                .tuning()
                                .orElseThrow()
                                .crashes(),
                        Map.of())
                .writeTo(folder.resolve("index.html"));
        open(1);
        for (WebElement next = browser.findElement(By.xpath("//button[contains(., 'Next')]"));
                "false".equals(next.getDomAttribute("aria-disabled")); ) {
            next.click();
        }
        assertThat(browser.findElement(By.className("caption")).getText()).contains("Verdict");
    }

    @Test
    void theCrashPageOfAProgramNumbersItsSectorsAndGivesTheRemedy() throws IOException {
        CrashVerdict.Drawing drawing = new CrashVerdict.Drawing(List.of("entry"), List.of("version 1"), List.of());
        List<CrashVerdict.Frame> frames = List.of(new CrashVerdict.Frame(HOSTILE, "", drawing, drawing));
        CrashedProgram.Loss loss = new CrashedProgram.Loss(
                CrashVerdict.Trigger.KILL, "lost", HOSTILE, 3, 1, "cut", "Haste.", "Sync.", 1, List.of(71), frames);
        CrashedProgram.Crashes crashes = new CrashedProgram.Crashes(9, 1, true);
        CrashSections.page(
                        new CrashedProgram(List.of(), 0, false, 1, 1, 1, crashes, crashes, 0, List.of(loss), List.of()),
                        Map.of())
                .writeTo(folder.resolve("index.html"));
        assertThat(open(1)).contains(HOSTILE, "sector 71", "What would save it: Sync.");
    }

    @Test
    void theInvariantsPageShowsAFailureWithItsSeed() throws IOException {
        Invariant failure = new Invariant(
                "Lanes",
                "It holds.",
                Invariant.Status.FAILS,
                new Effort(Map.of("case", 3L), "42", Map.of()),
                "./mvnw",
                HOSTILE);
        new InvariantsPage(List.of(new Chapter("Lanes", List.of(), null, List.of(failure), List.of())), Map.of())
                .writeTo(folder.resolve("index.html"));
        assertThat(open(0)).contains("1 FAILED", "42", HOSTILE);
    }
}
