package chunklab.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import chunklab.reports.invariants.Chapter;
import chunklab.reports.invariants.Effort;
import chunklab.reports.invariants.Invariant;
import chunklab.reports.invariants.Invariant.Status;
import chunklab.reports.invariants.InvariantsPage;
import chunklab.reports.json.Json;
import chunklab.reports.records.CrashVerdict;
import chunklab.reports.saved.SavedRun;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.openqa.selenium.By;
import org.openqa.selenium.Keys;
import org.openqa.selenium.chrome.ChromeDriver;
import org.openqa.selenium.interactions.Actions;

/** {@code invariants.html} and the manual's pictures, on a phone, in the dark and by keyboard. */
class InvariantsBrowserTest {
    private static final int PHONE_PIXELS = 390;

    /** The contrast of two colours, as WCAG defines it. A canvas turns any notation into numbers. */
    static final String CONTRAST = """
            const pen = document.createElementNS('http://www.w3.org/1999/xhtml', 'canvas').getContext('2d', {willReadFrequently: true});
            const known = {};
            const luminance = colour => known[colour] ??= (pen.fillStyle = colour, pen.fillRect(0, 0, 1, 1),
              [0.2126, 0.7152, 0.0722].reduce((sum, weight, i) => {
                const c = pen.getImageData(0, 0, 1, 1).data[i] / 255;
                return sum + weight * (c <= 0.04045 ? c / 12.92 : ((c + 0.055) / 1.055) ** 2.4);
              }, 0.05));
            const contrast = (a, b) => Math.max(luminance(a) / luminance(b), luminance(b) / luminance(a));
            """;

    /** Plays every frame of every scene, and returns the text that is ever cut off or faint. */
    private static final String FAULTS_OF_PAGE = CONTRAST + """
            const faults = new Set();
            const behind = e => (c => c === 'rgba(0, 0, 0, 0)' ? behind(e.parentElement) : c)(getComputedStyle(e).backgroundColor);
            const check = root => root.querySelectorAll('*:not(script, option, :disabled)').forEach(e => {
              if (e.getBoundingClientRect().right > arguments[0] || e.scrollWidth > e.clientWidth + 1 && e.matches('pre, div')) faults.add('cut: ' + e.textContent);
              if (e.textContent && contrast(getComputedStyle(e).color, behind(e)) < 4.5) faults.add('faint: ' + e.textContent);
            });
            document.querySelectorAll('.checks details').forEach(details => details.open = true);
            check(document.querySelector('main'));
            for (const figure of document.querySelectorAll('.exhibit')) {
              const [list, , next] = figure.querySelectorAll('select, button');
              for (const option of list.options) {
                option.selected = true;
                list.dispatchEvent(new Event('change'));
                for (check(figure); next.ariaDisabled === 'false'; check(figure)) next.click();
              }
            }
            return [...faults];
            """;

    private static final String FAULTS_OF_PICTURE = CONTRAST + """
            const paper = document.querySelector('.paper');
            const texts = [...document.querySelectorAll('text')];
            const [all, box] = [paper.getBBox(), text => text.getBBox()];
            return texts.filter(text => box(text).x < 0 || box(text).x + box(text).width > all.width
                || contrast(getComputedStyle(text).fill, getComputedStyle(paper).fill) < 4.5).map(text => text.textContent);
            """;

    private static Path page;
    private static int figures;

    private ChromeDriver browser;

    @BeforeAll
    static void write(@TempDir Path folder) throws IOException {
        Effort effort = new Effort(Map.of("case", 100L), "1", Map.of("a sidecar", 40L));
        String rerun = "./mvnw -q \"-Dcheck=SomeProperties#" + "aLongName".repeat(9) + "\"";
        List<Invariant> checks = List.of(
                new Invariant("SomeProperties", "The game's order holds, always.", Status.HOLDS, effort, rerun, null),
                new Invariant(
                        "SomeProperties", "Real files are read.", Status.SKIPPED, effort, rerun, "it needs worlds"),
                new Invariant("SomeTest", "It breaks.", Status.FAILS, effort, rerun, "unbroken".repeat(40)));
        List<CrashVerdict> crashes = SavedRun.read(Cli.fixture("results-v1.json"))
                .tuning()
                .orElseThrow()
                .crashes();
        Path written = Path.of(System.getProperty("chunklab.root"), "properties", "target", "chapters.json");
        assumeTrue(Files.exists(written), "ExhibitsTest has not drawn the chapters");
        List<Chapter> drawn = List.of(Json.read(written, Chapter[].class));
        List<Chapter> chapters = drawn.stream()
                .map(chapter -> new Chapter(
                        chapter.title(),
                        chapter.paragraphs(),
                        chapter.exhibit(),
                        checks.subList(0, chapter.exhibit() == null ? 3 : 2),
                        chapter.title().equals("The order of writes") ? crashes : List.of()))
                .toList();
        // Each chapter but the last has one, and the crash stepper is another.
        figures = chapters.size();
        page = folder.resolve("index.html");
        new InvariantsPage(chapters, Map.of("Seed", "1")).writeTo(page);
    }

    @BeforeEach
    void start() {
        browser = BrowserTest.browser();
        prefer("light");
    }

    private void prefer(String scheme) {
        BrowserTest.screen(PHONE_PIXELS, scheme);
    }

    private void press(CharSequence... keys) {
        new Actions(browser).sendKeys(keys).perform();
    }

    private String text(String selector) {
        return browser.findElement(By.cssSelector(selector)).getText();
    }

    @ParameterizedTest
    @ValueSource(strings = {"light", "dark"})
    void onAPhoneNothingInAnyFrameIsCutOffOrFaint(String scheme) throws IOException {
        prefer(scheme);
        BrowserTest.open(page, figures);
        assertThat((List<?>) browser.executeScript(FAULTS_OF_PAGE, PHONE_PIXELS))
                .isEmpty();
    }

    @Test
    void theManualsPicturesAreLegibleInLightAndDark() {
        File[] pictures = new File(System.getProperty("chunklab.root"), "docs/pictures").listFiles();
        assertThat(pictures).isNotEmpty();
        for (File picture : pictures) {
            browser.get(picture.toURI().toString());
            for (String scheme : List.of("dark", "light")) {
                prefer(scheme);
                assertThat((List<?>) browser.executeScript(FAULTS_OF_PICTURE))
                        .as(picture + ", " + scheme)
                        .isEmpty();
            }
        }
    }

    @Test
    void theKeyboardGoesFromTheIndexToADrawingAndPlaysIt() throws IOException {
        BrowserTest.open(page, figures);
        press(Keys.TAB, Keys.TAB, Keys.TAB, Keys.ENTER, Keys.TAB);
        assertThat(text("#pyramids-and-claims .caption")).contains("FULL", "claims 529 holders");
        press(Keys.END, Keys.UP);
        assertThat(text("#pyramids-and-claims .caption")).contains("STRUCTURE_REFERENCES", "claims 289 holders");
        press(Keys.TAB, Keys.TAB, Keys.ENTER, Keys.SPACE, Keys.ENTER, Keys.ENTER);
        assertThat(text("#pyramids-and-claims .caption")).startsWith("4 of 4.");
        assertThat(browser.switchTo().activeElement().getText()).contains("Next");
        browser.executeScript("drawAll()");
        assertThat(text("#pyramids-and-claims .caption"))
                .as("after a change to dark")
                .startsWith("4 of 4.");
    }

    @Test
    void aSkippedCheckSaysWhyAndDoesNotLookLikeAFailure() throws IOException {
        assertThat(BrowserTest.open(page, figures)).contains("The game's order holds, always.");
        assertThat(text(".SKIPPED")).contains("Not run here: it needs worlds");
        assertThat(browser.findElement(By.className("SKIPPED")).getCssValue("color"))
                .isEqualTo(browser.findElement(By.className("HOLDS")).getCssValue("color"))
                .isNotEqualTo(browser.findElement(By.className("FAILS")).getCssValue("color"));
    }
}
