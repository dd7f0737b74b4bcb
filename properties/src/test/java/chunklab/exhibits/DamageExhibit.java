package chunklab.exhibits;

import chunklab.disk.Disk;
import chunklab.disk.DiskFile;
import chunklab.region.DamagedChunkException;
import chunklab.region.RegionFile;
import chunklab.region.StorageOptions;
import chunklab.reports.records.Exhibit;
import chunklab.reports.records.Exhibit.Box;
import chunklab.reports.records.Exhibit.Frame;
import chunklab.reports.records.Exhibit.Row;
import chunklab.reports.records.Exhibit.Scene;
import chunklab.reports.records.Exhibit.Tone;
import chunklab.sim.DiskState;
import chunklab.sim.SimulatedDisk;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;

/** A few bytes of chunk B are spoilt, and each chunk of the file is read. */
final class DamageExhibit {
    private static final List<String> VERSIONS = List.of("A1", "B1", "C1");
    private static final int ENTRY_OF_B = Integer.BYTES;
    private static final int RECORD_OF_B = RegionFile.HEADER_BYTES + RegionFile.SECTOR_BYTES;

    private DamageExhibit() {}

    static Exhibit make() throws IOException {
        return new Exhibit(
                "The damage to B",
                "RegionFile",
                List.of(
                        scene("Its entry points far away", ENTRY_OF_B, new byte[] {0, 0, 99, 1}),
                        scene("Its length is wiped", RECORD_OF_B, new byte[Integer.BYTES]),
                        scene("Its compression is unknown", RECORD_OF_B + Integer.BYTES, new byte[] {77}),
                        scene("Some of its bytes are zeros", RECORD_OF_B + 100, new byte[100])));
    }

    private static Scene scene(String damage, long position, byte[] bytes) throws IOException {
        SimulatedDisk disk = new SimulatedDisk();
        write(disk, VERSIONS);
        Frame sound = frame("Three chunks are written.", disk.state());
        try (DiskFile file = disk.open(TinyRegion.FILE, Disk.Access.WRITE)) {
            file.writeFully(bytes, position);
        }
        Frame damaged = frame("B is damaged, and a read of it says how.", disk.state());
        write(disk, List.of("B2"));
        return new Scene(damage, List.of(sound, damaged, frame("A new version of B is written.", disk.state())));
    }

    private static void write(Disk disk, List<String> versions) throws IOException {
        try (RegionFile file =
                RegionFile.open(TinyRegion.FILE, StorageOptions.defaults().with(disk))) {
            for (String version : versions) {
                TinyRegion.write(file, version, 1);
            }
        }
    }

    private static Frame frame(String caption, DiskState state) throws IOException {
        List<Box> reads = new ArrayList<>();
        try (RegionFile file = TinyRegion.openCopy(state)) {
            for (String version : VERSIONS) {
                String name = "chunk " + version.charAt(0);
                try {
                    reads.add(new Box(
                            name,
                            TinyRegion.version(
                                    file.read(TinyRegion.chunk(version)).orElseThrow()),
                            Tone.GOOD));
                } catch (DamagedChunkException damage) {
                    reads.add(new Box(name, damage.problem(), Tone.BAD));
                }
            }
        }
        return new Frame(caption, TinyRegion.sectors(state), new Row("What a read gives", reads));
    }
}
