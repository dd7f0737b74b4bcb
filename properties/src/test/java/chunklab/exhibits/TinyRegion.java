package chunklab.exhibits;

import static java.nio.charset.StandardCharsets.US_ASCII;

import chunklab.grid.ChunkPos;
import chunklab.region.DamagedChunkException;
import chunklab.region.RegionFile;
import chunklab.region.StorageOptions;
import chunklab.reports.records.Exhibit.Box;
import chunklab.reports.records.Exhibit.Row;
import chunklab.reports.records.Exhibit.Tone;
import chunklab.sim.DiskState;
import chunklab.sim.SimulatedDisk;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;

/** The one region file of the drawings. Its chunks are letters, and each holds its version, such as A1. */
final class TinyRegion {
    static final Path WORLD = Path.of("/world").toAbsolutePath();
    static final Path FOLDER = WORLD.resolve("region");
    static final Path FILE = FOLDER.resolve("r.0.0.mca");
    static final String DAMAGED = "damaged";

    /** More than an entry of the header can count. */
    static final int SECTORS_OF_A_HUGE_CHUNK = 260;

    private TinyRegion() {}

    static ChunkPos chunk(char letter) {
        return new ChunkPos(letter - 'A', 0);
    }

    static ChunkPos chunk(String version) {
        return chunk(version.charAt(0));
    }

    /** Noise does not compress, so it takes just this many sectors. */
    static byte[] contents(String version, int sectors) {
        byte[] bytes = new byte[sectors * RegionFile.SECTOR_BYTES - RegionFile.SECTOR_BYTES / 2];
        new Random(version.hashCode()).nextBytes(bytes);
        System.arraycopy(version.getBytes(US_ASCII), 0, bytes, 0, 2);
        return bytes;
    }

    static String version(byte[] contents) {
        return new String(contents, 0, 2, US_ASCII);
    }

    static void write(RegionFile file, String version, int sectors) throws IOException {
        file.write(chunk(version), contents(version, sectors));
    }

    /** As a program would find the file that started now. */
    static RegionFile openCopy(DiskState state) throws IOException {
        return RegionFile.open(FILE, StorageOptions.defaults().with(new SimulatedDisk(state)));
    }

    static String read(DiskState state, ChunkPos chunk) {
        try (RegionFile file = openCopy(state)) {
            return file.read(chunk).map(TinyRegion::version).orElse("absent");
        } catch (DamagedChunkException damage) {
            return DAMAGED;
        } catch (IOException failure) {
            throw new UncheckedIOException(failure);
        }
    }

    /** Each sector, with the version that the header finds there, and then any sidecars. */
    static Row sectors(DiskState state) throws IOException {
        try (RegionFile file = openCopy(state)) {
            List<Box> boxes = new ArrayList<>();
            for (long at = 0; at < file.size(); at += RegionFile.SECTOR_BYTES) {
                boolean header = at < RegionFile.HEADER_BYTES;
                boxes.add(
                        new Box("sector " + boxes.size(), header ? "header" : "free", header ? Tone.GOOD : Tone.EMPTY));
            }
            int sectorsInFile = boxes.size();
            for (RegionFile.Entry entry : file.entries()) {
                String version = read(state, entry.chunk());
                Tone tone = version.equals(DAMAGED) ? Tone.BAD : Tone.PLAIN;
                int end = Math.min(sectorsInFile, entry.firstSector() + entry.sectors());
                for (int sector = entry.firstSector(); sector < end; sector++) {
                    boxes.set(sector, new Box("sector " + sector, entry.inSidecar() ? "stub" : version, tone));
                }
                if (entry.inSidecar()) {
                    boxes.add(new Box("sidecar", version, tone));
                }
            }
            return new Row(FILE.getFileName().toString(), boxes);
        }
    }
}
