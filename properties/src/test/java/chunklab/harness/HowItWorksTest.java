package chunklab.harness;

import static org.assertj.core.api.Assertions.assertThat;

import chunklab.exhibits.Topic;
import chunklab.grid.RegionPos;
import chunklab.pyramid.ChunkLevel;
import chunklab.pyramid.ChunkPyramid;
import chunklab.pyramid.ChunkStatus;
import chunklab.pyramid.ChunkStep;
import chunklab.pyramid.Pyramids;
import chunklab.region.RegionFile;
import chunklab.reports.text.Numbers;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** What {@code docs/how-it-works.md} names exists, and what it counts is what the library derives. */
class HowItWorksTest {
    private static final Path DOCS = Path.of(System.getProperty("chunklab.root"), "docs");
    private static final ChunkPyramid PYRAMID = Pyramids.V26_3.generation();
    private static final ChunkLevel LEVELS = Pyramids.V26_3.levels();

    private final String page = Files.readString(DOCS.resolve("how-it-works.md"));

    HowItWorksTest() throws IOException {}

    private List<String> found(String pattern) {
        return Pattern.compile(pattern)
                .matcher(page)
                .results()
                .map(match -> match.group(1))
                .toList();
    }

    private static String words(String text) {
        return text.replaceAll("<[^>]*>", " ").replaceAll("\\s+", " ");
    }

    private static String picture(String name) throws IOException {
        return words(Files.readString(DOCS.resolve("pictures").resolve(name + ".svg")));
    }

    @Test
    void theTourNamesOnlyClassesThatExist() throws IOException {
        try (Stream<Path> sources = Files.walk(DOCS.resolveSibling("impl/src/main/java"))) {
            assertThat(found("`([A-Z]\\w+)`"))
                    .isNotEmpty()
                    .isSubsetOf(
                            sources.map(file -> file.getFileName().toString().replace(".java", ""))
                                    .toList());
        }
    }

    @Test
    void theTourHasTheSubjectsOfThisPageInTheSameOrder() {
        assertThat(found("(?m)^## (.*)"))
                .startsWith(Arrays.stream(Topic.values())
                        .filter(topic -> topic != Topic.PROJECT)
                        .map(Topic::title)
                        .toArray(String[]::new));
    }

    @Test
    void theTableOfStepsInTheTourIsThePyramid() {
        List<String> rows = found("(?m)^\\| ([A-Z_]+ \\|.*) \\|$").stream()
                .map(row -> row.replaceFirst("\\|[^|]*", ""))
                .toList();
        assertThat(rows)
                .containsExactlyElementsOf(PYRAMID.steps().stream()
                        .map(step -> step.status() + " | " + needs(step) + " | " + chunksThatTake(step))
                        .toList());
    }

    private static String needs(ChunkStep step) {
        List<ChunkStatus> direct = step.directDependencies();
        return direct.size() <= 1
                ? "nothing"
                : direct.stream()
                        .skip(1)
                        .distinct()
                        .map(status -> status + " out to ring " + direct.lastIndexOf(status))
                        .collect(Collectors.joining(", "));
    }

    private static int chunksThatTake(ChunkStep step) {
        int side = 2 * PYRAMID.step(ChunkStatus.FULL).accumulatedRadiusOf(step.status()) + 1;
        return side * side;
    }

    @Test
    void theNumbersInTheTourAreThoseThatTheLibraryDerives() throws IOException {
        int rings = PYRAMID.radius();
        int side = 2 * rings + 1;
        int steps = PYRAMID.steps().stream()
                .mapToInt(HowItWorksTest::chunksThatTake)
                .sum();
        assertThat(words(page))
                .contains(
                        "= " + rings + " rings: a square of " + side + " by " + side + ", or " + side * side
                                + " chunks",
                        "all " + side * side + " holders",
                        "levels end at " + ChunkLevel.FULL + " + " + rings + " = " + LEVELS.maxLevel(),
                        "up to level " + LEVELS.maxLevel(),
                        Numbers.count(steps) + " steps in all",
                        "only reads it and ring " + Pyramids.V26_3.loading().radius(),
                        "TERRAIN has radius "
                                + PYRAMID.step(ChunkStatus.TERRAIN).writeRadius(),
                        "FEATURES has radius "
                                + PYRAMID.step(ChunkStatus.FEATURES).writeRadius(),
                        RegionPos.SIDE + " by " + RegionPos.SIDE + " chunks",
                        "each of the " + Numbers.count(RegionPos.CHUNKS) + " chunks",
                        "of " + Numbers.count(RegionFile.SECTOR_BYTES) + " bytes");
        assertThat(picture("rings")).contains(side + " × " + side + " = " + side * side);
        for (int ring = 1; ring <= 3; ring++) {
            int level = ChunkLevel.FULL + ring;
            assertThat(picture("rings")).contains("ring " + ring + ": " + LEVELS.ceiling(level));
            assertThat(picture("levels")).contains(ring + " " + level + " " + LEVELS.ceiling(level));
        }
        ChunkStatus outer = LEVELS.ceiling(ChunkLevel.FULL + 4);
        assertThat(picture("rings")).contains("rings 4 to " + rings + ": " + outer);
        assertThat(picture("levels")).contains("4 to " + rings + " 37 to " + LEVELS.maxLevel() + " " + outer);
    }
}
