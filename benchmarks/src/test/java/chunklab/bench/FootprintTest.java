package chunklab.bench;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;
import static org.assertj.core.api.Assertions.withinPercentage;

import chunklab.grid.ChunkPos;
import chunklab.grid.RegionPos;
import chunklab.nbt.CompoundTag;
import chunklab.nbt.Nbt;
import chunklab.nbt.Tag;
import chunklab.region.Compression;
import chunklab.region.DeflateEngine;
import chunklab.region.Payload;
import chunklab.region.RegionFile;
import chunklab.region.StorageOptions;
import chunklab.region.WriteMode;
import chunklab.reports.records.WorldSample;
import chunklab.store.WorldFolder;
import com.github.luben.zstd.Zstd;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Random;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

class FootprintTest {
    private static final int REGIONS = 3;
    private static final int NOISE_BYTES = 3000;

    /** There are more chunks than a sample takes, so the sizes are scaled up. */
    @ParameterizedTest
    @EnumSource(names = {"DEFLATE", "LZ4", "NONE"})
    void theEstimatesAreThoseOfTheWorldReallyWrittenAndArchived(Compression compression, @TempDir Path world)
            throws IOException {
        Random random = new Random(1);
        ByteArrayOutputStream files = new ByteArrayOutputStream();
        for (int x = 0; x < REGIONS; x++) {
            Map<ChunkPos, Optional<Payload>> chunks = new HashMap<>();
            for (int slot = 0; slot < 500; slot++) {
                byte[] noise = new byte[NOISE_BYTES];
                random.nextBytes(noise);
                CompoundTag chunk = new CompoundTag()
                        .putString("Status", "full")
                        .put("noise", new Tag.ByteArrayTag(noise))
                        .put("air", new Tag.ByteArrayTag(new byte[6000]));
                chunks.put(
                        new RegionPos(x, 0).chunkAt(slot),
                        Optional.of(Payload.compress(Nbt.write(chunk), compression, DeflateEngine.JDK)));
            }
            Path path = world.resolve("region/r." + x + ".0.mca");
            try (RegionFile file =
                    RegionFile.open(path, StorageOptions.defaults().with(WriteMode.UNSYNCED))) {
                file.commit(chunks);
            }
            files.write(Files.readAllBytes(path));
        }
        ChunkSample sample = ChunkSample.of(WorldFolder.find(world));
        WorldSample.Size size = Footprint.of(sample, compression.name().toLowerCase(Locale.ROOT));
        assertThat(size.worldBytes()).isCloseTo(files.size(), within(1.0));
        assertThat(size.backupBytes()).isCloseTo(Zstd.compress(files.toByteArray(), 3).length, withinPercentage(2));
        // One stream has no sectors to round up to, so little but the noise is left.
        assertThat(Footprint.of(sample, "linear").worldBytes())
                .isCloseTo(REGIONS * 500 * NOISE_BYTES, withinPercentage(2));
    }
}
