package chunklab.exhibits;

import static org.assertj.core.api.Assertions.assertThat;

import chunklab.reports.invariants.Chapter;
import chunklab.reports.json.Json;
import chunklab.reports.records.Exhibit;
import chunklab.reports.records.Exhibit.Bands;
import chunklab.reports.records.Exhibit.Box;
import chunklab.reports.records.Exhibit.Frame;
import chunklab.reports.records.Exhibit.Panel;
import chunklab.reports.records.Exhibit.Row;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** Captions are written beforehand, and pictures are recorded. These keep the two in step. */
class ExhibitsTest {
    private static List<Frame> frames(Exhibit exhibit, String scene) {
        return exhibit.scenes().stream()
                .filter(one -> one.name().equals(scene))
                .findFirst()
                .orElseThrow()
                .frames();
    }

    /** One panel of each frame. */
    private static List<String> film(Exhibit exhibit, String scene, int panel) {
        return frames(exhibit, scene).stream()
                .map(frame -> text(frame.panels().get(panel)))
                .toList();
    }

    private static String text(Panel panel) {
        return panel instanceof Row row
                ? row.boxes().stream().map(Box::text).collect(Collectors.joining(" "))
                : ((Bands) panel)
                        .bands().stream()
                                .map(band -> band.lastRing() + " " + band.look().text())
                                .collect(Collectors.joining("; "));
    }

    @Test
    void theDrawingsOfRingsShowWhatATicketAllowsAndATaskClaimsAndAStepWrites() {
        assertThat(film(TicketExhibit.make(), "Level 36", 0).get(0))
                .isEqualTo("0 level 36, may reach BIOMES; 8 levels 37 to 44, may reach STRUCTURE_STARTS; 13 no holder");
        assertThat(PyramidExhibit.sum()).contains("1 + 1 + 1 + 8 = 11", "23 × 23 = 529");
        Exhibit pyramids = PyramidExhibit.make();
        assertThat(frames(pyramids, "FULL in 26.3").get(0).caption()).contains("claims 529 holders");
        assertThat(frames(pyramids, "BIOMES in 1.21").get(0).caption()).contains("claims 289 holders");
        assertThat(film(pyramids, "BIOMES in 1.21", 0))
                .last()
                .isEqualTo("0 has reached BIOMES; 8 has reached STRUCTURE_STARTS; 11 not claimed");
        assertThat(film(WriteRadiusExhibit.make(), "FEATURES", 0))
                .startsWith(
                        "1 allowed; 11 dropped, with a warning",
                        "1 allowed; 8 allowed, with a warning; 11 refused, with an exception")
                .endsWith("8 allowed; 11 refused, with an exception");
    }

    @Test
    void theDrawingOfLanesShowsTheNearestChunkFirstAndAreasSideBySide() {
        Exhibit lanes = LaneExhibit.make();
        assertThat(film(lanes, "A dispatcher feeds a lane", 2)).last().isEqualTo("chunk A chunk D chunk C chunk B");
        assertThat(film(lanes, "FEATURES under lane", 1)).hasSize(4);
        assertThat(film(lanes, "FEATURES under area", 1))
                .containsExactly("chunk (0, 0) chunk (4, 0) chunk (8, 0)", "chunk (1, 0)");
    }

    @Test
    void theDrawingOfSavingKeepsTheChunkUntilItsEditIsOnTheDisk() throws IOException {
        Exhibit saving = SavingExhibit.make();
        assertThat(film(saving, "It fills up", 0))
                .containsExactly(
                        "level 33 yes 0",
                        "level 33 none 1",
                        "level 33 none 0",
                        "level 33 yes 0",
                        "no ticket none 1",
                        "no ticket yes 0",
                        "no ticket none 1",
                        "");
        assertThat(film(saving, "It fills up", 1))
                .startsWith("", "", "minecraft:stone")
                .endsWith("minecraft:stone", "minecraft:sand");
    }

    @Test
    void theDrawingsOfStorageShowStoresMergedAndSectorsTakenAndDamageNamed() throws IOException {
        Exhibit coalescing = CoalescingExhibit.make();
        assertThat(film(coalescing, "sync", 1))
                .containsExactly("A1", "A1 B1", "A2 B1", "A2 B1 C1", "A3 B1 C1", "A3 B2 C1", "B2 C1", "C1", "");
        assertThat(film(coalescing, "batched", 1)).endsWith("A3 B2 C1", "");
        assertThat(film(SectorExhibit.make(), "One chunk, again and again", 0))
                .startsWith("header header A1 A1", "header header free free A2 A2", "header header A3 A3 free free");
        assertThat(DamageExhibit.make().scenes())
                .allSatisfy(scene -> assertThat(
                                ((Row) scene.frames().get(1).panels().get(1)).boxes())
                        .extracting(Box::tone)
                        .containsExactly(Exhibit.Tone.GOOD, Exhibit.Tone.BAD, Exhibit.Tone.GOOD));
    }

    @Test
    void theDrawingOfWriteOrdersLosesAChunkOnlyInTheModesOfTheGame() throws IOException {
        Exhibit order = WriteOrderExhibit.make();
        assertThat(film(order, "batched, into a sidecar", 1)).containsOnly("A1", "A1 A2", "A2");
        assertThat(film(order, "sync, into a sidecar", 0)).containsSequence("A1", "damaged", "A2");
        assertThat(film(order, "unsynced, a small chunk", 1))
                .containsExactly("A1", "A1", "A1 A2 damaged", "A1 A2 damaged");
    }

    @Test
    void aDrawingThatFailsLeavesItsChapterWithTheCause() {
        Chapter chapter = Topic.SECTORS.chapter(
                () -> {
                    throw new IOException("the library is broken");
                },
                List.of(),
                List.of());
        assertThat(chapter.exhibit()).isNull();
        assertThat(chapter.paragraphs()).last().asString().contains("the library is broken");
    }

    /** The browser tests of another module open a page made of them. */
    @Test
    void everyChapterSurvivesItsJson() throws Exception {
        Path file = Path.of(System.getProperty("chunklab.root", ".."), "properties", "target", "chapters.json");
        List<Chapter> chapters = Stream.of(Topic.values())
                .map(topic -> topic.chapter(List.of(), List.of()))
                .toList();
        Json.write(chapters, file);
        assertThat(Json.read(file, Chapter[].class)).containsExactlyElementsOf(chapters);
    }
}
