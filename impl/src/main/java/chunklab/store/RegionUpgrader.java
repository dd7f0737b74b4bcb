package chunklab.store;

import chunklab.grid.ChunkPos;
import chunklab.nbt.CompoundTag;
import chunklab.nbt.Nbt;
import chunklab.region.Compression;
import chunklab.region.Payload;
import chunklab.region.RegionFile;
import chunklab.region.StorageOptions;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;

/** Plans the upgrade of one region by reading it, and carries it out by recreating it. */
record RegionUpgrader(UpgradeOptions options, StorageOptions storage) {
    /** {@code payload} is empty if the chunk stays as it is. */
    private record Replacement(Optional<Payload> payload, boolean keptCompression) {}

    RegionPlan plan(Path path) throws IOException {
        RegionSurvey survey = RegionSurvey.take(path, storage);
        long before = survey.fileBytes()
                + survey.chunks().stream()
                        .filter(chunk -> chunk.entry().inSidecar())
                        .mapToLong(ChunkSummary::storedBytes)
                        .sum();
        int version = survey.chunks().stream()
                .mapToInt(ChunkSummary::dataVersion)
                .max()
                .orElse(0);
        int count = survey.chunks().size();
        if (!survey.damaged().isEmpty() || count == 0) {
            List<String> reason = survey.damaged().isEmpty() && before > RegionFile.HEADER_BYTES && options.recreate()
                    ? List.of(
                            "left alone: it lists no chunk, and compacting it would destroy whatever is below its header")
                    : List.of();
            return new RegionPlan(path, false, count, 0, before, before, version, List.of(), survey.damaged(), reason);
        }
        List<ChunkPos> kept = new ArrayList<>();
        int changed = 0;
        long after = RegionFile.HEADER_BYTES;
        try (RegionFile file = RegionFile.open(path, storage)) {
            for (ChunkSummary chunk : survey.chunks()) {
                Replacement replacement = replace(file, chunk.chunk());
                Payload payload = replacement.payload().orElse(null);
                changed += payload == null ? 0 : 1;
                after += payload == null
                        ? RegionFile.bytesOnDisk(
                                chunk.storedBytes(), chunk.entry().inSidecar())
                        : RegionFile.bytesOnDisk(payload.bytes().length, payload.needsSidecar());
                if (replacement.keptCompression()) {
                    kept.add(chunk.chunk());
                }
            }
            List<Path> leftovers = file.leftovers();
            boolean rewrite = options.recreate()
                    || changed > 0
                    || (!leftovers.isEmpty() && !options.equals(UpgradeOptions.defaults()));
            List<String> notes = new ArrayList<>();
            if (rewrite) {
                leftovers.forEach(
                        leftover -> notes.add("removes " + leftover.getFileName() + ", which no entry names"));
                survey.describeUnlisted().ifPresent(unlisted -> notes.add("drops " + unlisted));
            }
            return new RegionPlan(
                    path, rewrite, count, changed, before, rewrite ? after : before, version, kept, List.of(), notes);
        }
    }

    void rewrite(Path path) throws IOException {
        try (RegionFile file = RegionFile.open(path, storage)) {
            file.recreate(chunk -> replace(file, chunk).payload());
        }
    }

    private Replacement replace(RegionFile file, ChunkPos chunk) throws IOException {
        boolean inSidecar = file.entry(chunk).orElseThrow().inSidecar();
        return file.withPayload(chunk, old -> {
                    Compression wanted = options.compression().orElse(old.compression());
                    return wanted == old.compression() && options.hook().isEmpty()
                            ? new Replacement(Optional.empty(), false)
                            : old.parse(storage.engine(), (nbt, length) -> recode(old, nbt, length, inSidecar));
                })
                .orElseThrow();
    }

    private Replacement recode(Payload old, byte[] buffer, int length, boolean inSidecar) throws IOException {
        Optional<byte[]> upgraded = upgrade(buffer, length);
        Compression wanted = options.compression().orElse(old.compression());
        if (upgraded.isEmpty() && wanted == old.compression()) {
            return new Replacement(Optional.empty(), false);
        }
        byte[] nbt = upgraded.orElseGet(() -> Payload.Parser.own(buffer, length));
        Payload payload = Payload.compress(nbt, wanted, storage.engine());
        if (inSidecar && payload.needsSidecar() && wanted != old.compression()) {
            return new Replacement(
                    upgraded.map(bytes -> Payload.compress(bytes, old.compression(), storage.engine())), true);
        }
        return new Replacement(Optional.of(payload), false);
    }

    /** Empty if the hook changes nothing. It may change the tag in place, so both sides are compared as bytes. */
    private Optional<byte[]> upgrade(byte[] nbt, int length) throws IOException {
        if (options.hook().isEmpty()) {
            return Optional.empty();
        }
        CompoundTag tag = Nbt.read(nbt, length);
        byte[] before = Nbt.write(tag);
        return Optional.of(Nbt.write(options.hook().get().apply(tag))).filter(after -> !Arrays.equals(before, after));
    }
}
