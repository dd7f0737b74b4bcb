package chunklab.worlds.repair;

import static org.assertj.core.api.Assertions.assertThat;

import chunklab.grid.ChunkPos;
import chunklab.grid.RegionPos;
import chunklab.nbt.CompoundTag;
import chunklab.nbt.Nbt;
import chunklab.nbt.Tag;
import chunklab.region.DamagedChunkException;
import chunklab.region.RecordedPosition;
import chunklab.region.RegionFile;
import chunklab.store.RawRegion;
import chunklab.store.StoreFolder;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;

/** Reads and spoils the files of a world on the real disk. */
final class OnDisk {
    private OnDisk() {}

    static Path write(Path file, byte[] bytes) throws IOException {
        Files.createDirectories(file.getParent());
        return Files.write(file, bytes);
    }

    static Path writeDat(Path file, CompoundTag root) throws IOException {
        return write(file, RawRegion.stream(Nbt.write(root), 1));
    }

    static void change(Path file, UnaryOperator<byte[]> change) throws IOException {
        Files.write(file, change.apply(Files.readAllBytes(file)));
    }

    static void zero(Path file, int count) throws IOException {
        change(
                file,
                bytes -> ByteBuffer.wrap(bytes)
                        .put(new byte[Math.min(count, bytes.length)])
                        .array());
    }

    static void cut(Path file, int length) throws IOException {
        change(file, bytes -> Arrays.copyOf(bytes, length));
    }

    /** Spoils the stream that the chunk's entry leads to. */
    static void garble(Path world, String store, ChunkPos chunk) throws IOException {
        change(world.resolve(PlayedWorld.nameOf(store, chunk)), bytes -> {
            ByteBuffer file = ByteBuffer.wrap(bytes);
            return file.putLong((file.getInt(PlayedRegion.entryOf(chunk)) >>> 8) * PlayedRegion.SECTOR + 20, -1)
                    .array();
        });
    }

    /** Each chunk of the store that reads, in its own slot. */
    static Map<ChunkPos, CompoundTag> chunks(Path world, String store) throws IOException {
        Map<ChunkPos, CompoundTag> chunks = new HashMap<>();
        Path folder = world.resolve(store);
        for (RegionPos region : Files.exists(folder) ? StoreFolder.at(folder).regions() : List.<RegionPos>of()) {
            try (RegionFile file = RegionFile.open(folder.resolve(region.fileName()))) {
                for (ChunkPos chunk : file.chunks()) {
                    try {
                        file.read(chunk, Nbt::read)
                                .filter(root ->
                                        RecordedPosition.of(root).chunk().equals(Optional.of(chunk)))
                                .ifPresent(root -> chunks.put(chunk, root));
                    } catch (DamagedChunkException damage) {
                        // It does not load.
                    }
                }
            }
        }
        return chunks;
    }

    static List<Map<ChunkPos, CompoundTag>> allChunks(Path world) throws IOException {
        return List.of(chunks(world, "region"), chunks(world, "entities"), chunks(world, "poi"));
    }

    /** The chunks of any store that one world lacks, or has in another version. */
    static List<String> differences(Path world, Path other) throws IOException {
        List<String> differences = new ArrayList<>();
        for (String store : PlayedWorld.STORES) {
            Map<ChunkPos, CompoundTag> own = chunks(world, store);
            Map<ChunkPos, CompoundTag> theirs = chunks(other, store);
            Stream.concat(own.keySet().stream(), theirs.keySet().stream())
                    .distinct()
                    .filter(chunk -> !Objects.equals(own.get(chunk), theirs.get(chunk)))
                    .forEach(chunk -> differences.add(store + " " + chunk
                            + (!own.containsKey(chunk)
                                    ? " is missing"
                                    : theirs.containsKey(chunk) ? " differs" : " is extra")));
        }
        return differences;
    }

    /** The last number of the id of each entity, passengers included, as often as it occurs. */
    static List<Integer> entityIds(Collection<CompoundTag> records) {
        return records.stream()
                .flatMap(root -> idsOf(RecordedPosition.bodyOf(root).getCompounds("Entities")))
                .sorted()
                .toList();
    }

    private static Stream<Integer> idsOf(List<CompoundTag> entities) {
        return entities.stream()
                .flatMap(entity -> Stream.concat(
                        Stream.of(((Tag.IntArrayTag) entity.get("UUID")).value()[3]),
                        idsOf(entity.getCompounds("Passengers"))));
    }

    /** Every file below the folder but the lock, with its bytes. */
    static Map<Path, ByteBuffer> contents(Path folder) throws IOException {
        Map<Path, ByteBuffer> contents = new TreeMap<>();
        try (Stream<Path> all = Files.walk(folder)) {
            for (Path file : all.filter(path -> Files.isRegularFile(path) && !path.endsWith("session.lock"))
                    .toList()) {
                contents.put(folder.relativize(file), ByteBuffer.wrap(Files.readAllBytes(file)));
            }
        }
        return contents;
    }

    /** Runs a repair, and checks what every one promises. */
    static RepairReport repair(Path path, RepairOptions options) throws IOException {
        Map<Path, ByteBuffer> before = contents(path);
        RepairReport dry = WorldRepair.run(path, options.withDryRun(true));
        assertThat(contents(path).equals(before)).as("a dry run only reads").isTrue();
        RepairReport report = WorldRepair.run(path, options);
        assertThat(report.regions()).as("a dry run says what a run does").isEqualTo(dry.regions());
        assertThat(report.files()).isEqualTo(dry.files());
        assertThat(report.damaged()).containsExactlyElementsOf(dry.damaged());
        Map<Path, ByteBuffer> after = contents(path);
        assertThat(after.values().containsAll(before.values()))
                .as("every old file is kept")
                .isTrue();
        RepairReport again = WorldRepair.run(path, options);
        assertThat(again.regions()).as("once is enough").noneMatch(RegionOutcome::rewritten);
        assertThat(contents(path).equals(after)).isTrue();
        assertThat(again.isWhole()).as("and what is left is not forgotten").isEqualTo(report.isWhole());
        return report;
    }
}
