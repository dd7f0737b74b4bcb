package chunklab.cli;

import static org.assertj.core.api.Assertions.assertThat;

import chunklab.reports.records.Results;
import chunklab.reports.saved.SavedRun;
import chunklab.reports.tune.TunePage;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class MacFlushTest {
    @ParameterizedTest
    @CsvSource({"Mac OS X on aarch64, true", "Linux on amd64, false", "Windows 11 on amd64, false"})
    void tuneSaysWhichFlushesItComparedAndThatOnMacOsTheyDiffer(String system, boolean differ, @TempDir Path folder)
            throws IOException {
        Path file = Files.writeString(
                folder.resolve("results.json"),
                Files.readString(Cli.fixture("results-paper.json")).replace("Linux on amd64", system));
        Results results = SavedRun.read(file).tuning().orElseThrow();
        String warning = "DSYNC does not empty the drive's cache";
        assertThat(TuneText.answer(results, false).toString().contains(warning)).isEqualTo(differ);
        assertThat(TunePage.of(results).warnings().toString().contains(warning)).isEqualTo(differ);
        assertThat(TunePage.of(results).sections())
                .filteredOn(section -> section.question().contains("durability"))
                .flatMap(section -> section.notes())
                .singleElement()
                .matches(note -> note.contains("(DSYNC)") && note.contains("F_FULLFSYNC") == differ);
    }
}
