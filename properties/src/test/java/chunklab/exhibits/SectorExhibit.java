package chunklab.exhibits;

import chunklab.region.RegionFile;
import chunklab.region.StorageOptions;
import chunklab.reports.records.Exhibit;
import chunklab.reports.records.Exhibit.Frame;
import chunklab.reports.records.Exhibit.Scene;
import chunklab.reports.text.Numbers;
import chunklab.sim.SimulatedDisk;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;

/** Sectors being taken and freed as chunks are written again. */
final class SectorExhibit {
    private record Write(String version, int sectors) {}

    private SectorExhibit() {}

    static Exhibit make() throws IOException {
        Write first = new Write("A1", 2);
        Write second = new Write("B1", 1);
        return new Exhibit(
                "The writes",
                "RegionFile",
                List.of(
                        scene(
                                "Chunks grow and leave gaps",
                                first,
                                second,
                                new Write("A2", 3),
                                new Write("C1", 1),
                                new Write("B2", 2),
                                new Write("D1", 2)),
                        scene(
                                "One chunk, again and again",
                                first,
                                new Write("A2", 2),
                                new Write("A3", 2),
                                new Write("A4", 2)),
                        scene(
                                "A chunk outgrows the file",
                                first,
                                second,
                                new Write("A2", TinyRegion.SECTORS_OF_A_HUGE_CHUNK),
                                new Write("A3", 1))));
    }

    private static Scene scene(String name, Write... writes) throws IOException {
        SimulatedDisk disk = new SimulatedDisk();
        List<Frame> frames = new ArrayList<>();
        try (RegionFile file =
                RegionFile.open(TinyRegion.FILE, StorageOptions.defaults().with(disk))) {
            for (Write write : writes) {
                long sizeBefore = file.size();
                boolean replaces = file.entry(TinyRegion.chunk(write.version())).isPresent();
                TinyRegion.write(file, write.version(), write.sectors());
                RegionFile.Entry entry =
                        file.entry(TinyRegion.chunk(write.version())).orElseThrow();
                frames.add(new Frame(
                        write.version() + " needs " + Numbers.count(write.sectors(), "sector") + ". "
                                + (entry.inSidecar() ? "It goes into a sidecar, and a stub that says so" : "It")
                                + (file.size() > sizeBefore
                                        ? " makes the file longer"
                                        : " takes the first gap that fits")
                                + ", at sector " + entry.firstSector() + "."
                                + (replaces ? " Only then is the old version freed." : ""),
                        TinyRegion.sectors(disk.state())));
            }
        }
        return new Scene(name, frames);
    }
}
