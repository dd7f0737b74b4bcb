package chunklab.store;

import static org.assertj.core.api.Assertions.assertThat;

import chunklab.disk.DiskFile;
import chunklab.grid.ChunkPos;
import chunklab.nbt.CompoundTag;
import chunklab.nbt.Nbt;
import chunklab.region.DamagedChunkException;
import chunklab.region.RegionFile;
import chunklab.region.StorageOptions;
import chunklab.sim.SimulatedDisk;
import chunklab.worlds.survey.RegionSurvey;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.file.Path;
import java.time.Instant;
import java.time.InstantSource;
import java.util.Arrays;
import java.util.Optional;

/** What Jazzer calls: any file is surveyed, each chunk reads or is named as damaged, and a sound file can be recreated. */
public final class RegionFuzzTarget {
    private static final Path FILE = Path.of("/region/r.0.0.mca").toAbsolutePath();

    /** A piece of the input is the start of one sector, so that mutations are not spent on padding. */
    private static final int PIECE_BYTES = 128;

    private RegionFuzzTarget() {}

    static byte[] piecesOf(byte[] file) {
        ByteBuffer pieces = ByteBuffer.allocate(file.length / RawRegion.SECTOR * PIECE_BYTES);
        for (int at = 0; at < file.length; at += RawRegion.SECTOR) {
            pieces.put(file, at, PIECE_BYTES);
        }
        return pieces.array();
    }

    public static void fuzzerTestOneInput(byte[] pieces) throws IOException {
        SimulatedDisk disk = new SimulatedDisk();
        disk.createDirectoriesDurably(FILE.getParent());
        try (DiskFile file = disk.create(FILE)) {
            for (int at = 0; at < pieces.length; at += PIECE_BYTES) {
                byte[] piece = Arrays.copyOfRange(pieces, at, Math.min(pieces.length, at + PIECE_BYTES));
                file.writeFully(piece, (long) at / PIECE_BYTES * RawRegion.SECTOR);
            }
        }
        disk.replace(FILE.resolveSibling("c.1.0.mcc"), RawRegion.stream(Nbt.write(new CompoundTag()), 2));
        StorageOptions options = StorageOptions.defaults().with(disk).with(InstantSource.fixed(Instant.EPOCH));
        RegionSurvey survey = Surveys.of(FILE, options);
        try (RegionFile file = RegionFile.open(FILE, options)) {
            for (ChunkPos chunk :
                    file.entries().stream().map(RegionFile.Entry::chunk).toList()) {
                try {
                    assertThat(file.read(chunk)).isPresent();
                } catch (DamagedChunkException damage) {
                    assertThat(survey.damaged()).anyMatch(one -> one.chunk().equals(chunk));
                }
            }
            if (survey.damaged().isEmpty() && survey.unlisted().isEmpty()) {
                file.recreate(chunk -> Optional.empty());
                RegionSurvey after = Surveys.of(FILE, options);
                assertThat(after.damaged()).isEmpty();
                assertThat(after.chunks()).hasSameSizeAs(survey.chunks());
            }
        }
        assertThat(disk.openFiles()).isZero();
    }
}
