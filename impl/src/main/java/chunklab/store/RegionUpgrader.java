package chunklab.store;

import static java.util.Objects.requireNonNull;

import chunklab.disk.SoleWriter;
import chunklab.grid.ChunkPos;
import chunklab.nbt.CompoundTag;
import chunklab.nbt.Nbt;
import chunklab.region.Compression;
import chunklab.region.Payload;
import chunklab.region.RegionFile;
import chunklab.region.SidecarIndex;
import chunklab.region.StorageOptions;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.OptionalInt;

/** Plans the upgrade of one region by reading it, and carries it out by recreating it. */
record RegionUpgrader(UpgradeOptions options, StorageOptions storage, SidecarIndex sidecars) {
    /** Of 19w34a, a snapshot of 1.15. */
    private static final int FIRST_DATA_VERSION_WITH_SIDECARS = 2200;

    /** No compression makes NBT of this size need a sidecar. */
    private static final int SMALL_NBT_BYTES = 1_000_000;

    /** How a plan learns the size of a chunk in its new compression. All else in a plan is the same either way. */
    enum Sizing {
        /** By compressing it. */
        EXACT,
        /** By a generous guess, where the size decides nothing but how much room is needed. */
        GENEROUS
    }

    private static final RecordCheck RECORDS = new RecordCheck();

    private record Stored(
            RegionFile.Entry entry,
            Compression compression,
            int storedBytes,
            int nbtBytes,
            int dataVersion,
            boolean irregular) {}

    /** {@code payload} is empty if the chunk stays as it is. */
    private record Replacement(Optional<Payload> payload, boolean keptCompression) {}

    /** Without {@code lastSaved}, the world's DataVersion, the region's newest chunk says what the game can read. */
    RegionPlan plan(Path path, OptionalInt lastSaved, Sizing sizes) throws IOException {
        RegionCheck<Stored> check = RegionCheck.of(path, storage, sidecars, (file, entry) -> read(path, file, entry));
        RegionPlan untouched = untouched(path, check);
        if (!check.damaged().isEmpty()) {
            return untouched;
        }
        if (check.whole().isEmpty() && check.unlisted().isEmpty()) {
            return check.fileBytes() > RegionFile.HEADER_BYTES && options.recreate()
                    ? untouched.leftAlone(
                            "it lists no chunk, and compacting it would destroy whatever is below its header")
                    : untouched;
        }
        boolean sidecarsAreRead = lastSaved.orElse(untouched.dataVersion()) >= FIRST_DATA_VERSION_WITH_SIDECARS;
        RegionPlan plan = planChanges(check, untouched, sidecarsAreRead, sizes);
        return plan.rewrite() && !check.unlisted().isEmpty() && !options.dropUnlisted()
                ? untouched.leftAlone("it holds " + describe(check.unlisted()))
                : plan;
    }

    /** The world's version is not asked, since a hook may raise the chunks' first. */
    private static Optional<Stored> read(Path path, RegionFile file, RegionFile.Entry entry) throws IOException {
        Path store = requireNonNull(path.toAbsolutePath().getParent());
        return file.withPayload(
                entry.chunk(),
                payload -> RECORDS.check(
                        payload,
                        store,
                        Optional.of(entry.chunk()),
                        OptionalInt.empty(),
                        read -> new Stored(
                                entry,
                                payload.compression(),
                                payload.bytes().length,
                                read.nbtBytes(),
                                read.fields().getInt("DataVersion").orElse(0),
                                read.cutStream())));
    }

    private static String describe(List<ChunkPos> unlisted) {
        return "the whole records of " + unlisted.size() + " chunk(s) that the header does not list, such as "
                + unlisted.get(0) + "; they were deleted, or part of the header is lost";
    }

    private static RegionPlan untouched(Path path, RegionCheck<Stored> check) {
        long bytes = check.fileBytes()
                + check.whole().values().stream()
                        .filter(chunk -> chunk.entry().inSidecar())
                        .mapToLong(Stored::storedBytes)
                        .sum();
        int version = check.whole().values().stream()
                .mapToInt(Stored::dataVersion)
                .max()
                .orElse(0);
        return new RegionPlan(
                path,
                false,
                check.whole().size(),
                0,
                bytes,
                bytes,
                version,
                List.of(),
                check.damaged(),
                List.of(),
                check.unlisted());
    }

    private RegionPlan planChanges(
            RegionCheck<Stored> check, RegionPlan untouched, boolean sidecarsAreRead, Sizing sizes) throws IOException {
        List<ChunkPos> kept = new ArrayList<>();
        int changed = 0;
        long after = RegionFile.HEADER_BYTES;
        try (RegionFile file = RegionFile.open(untouched.file(), storage, sidecars)) {
            for (Stored chunk : check.whole().values()) {
                if (sizes == Sizing.GENEROUS && isPlainlyRecompressed(chunk)) {
                    changed++;
                    after += RegionFile.bytesOnDisk(generousSizeOf(chunk), false);
                    continue;
                }
                RegionFile.Entry entry = chunk.entry();
                Replacement replacement = replace(file, entry.chunk(), chunk.irregular() && asksForAnything());
                Payload payload = replacement.payload().orElse(null);
                boolean inSidecar =
                        payload == null ? entry.inSidecar() : payload.needsSidecar() && !entry.isLongRecord();
                if (inSidecar && !entry.inSidecar() && !sidecarsAreRead) {
                    return untouched.leftAlone("chunk " + entry.chunk()
                            + " would grow to need a sidecar, which a game from before 1.15 cannot read");
                }
                changed += payload == null ? 0 : 1;
                after += RegionFile.bytesOnDisk(
                        payload == null ? chunk.storedBytes() : payload.bytes().length, inSidecar);
                if (replacement.keptCompression()) {
                    kept.add(entry.chunk());
                }
            }
            List<Path> leftovers = file.leftovers();
            boolean rewrite = changed > 0
                    || (options.recreate() && !file.isCompact())
                    || (options.dropUnlisted() && !check.unlisted().isEmpty())
                    || (!leftovers.isEmpty() && asksForAnything());
            List<String> notes = new ArrayList<>();
            if (rewrite) {
                leftovers.forEach(
                        leftover -> notes.add("removes " + leftover.getFileName() + ", which no entry names"));
                if (!check.unlisted().isEmpty()) {
                    notes.add("drops " + describe(check.unlisted()));
                }
            }
            long before = untouched.bytesBefore();
            return new RegionPlan(
                    untouched.file(),
                    rewrite,
                    untouched.chunks(),
                    changed,
                    before,
                    rewrite ? after : before,
                    untouched.dataVersion(),
                    kept,
                    List.of(),
                    notes,
                    check.unlisted());
        }
    }

    /** Whether it gets another compression, and surely stays in the region file. */
    private boolean isPlainlyRecompressed(Stored chunk) {
        return options.hook().isEmpty()
                && options.compression().orElse(chunk.compression()) != chunk.compression()
                && !chunk.entry().inSidecar()
                && chunk.nbtBytes() <= SMALL_NBT_BYTES;
    }

    /** Deflate is about as small as gzip, and smaller than the others. LZ4 adds a little to what it cannot shrink. */
    private int generousSizeOf(Stored chunk) {
        return options.compression().equals(Optional.of(Compression.DEFLATE))
                ? chunk.storedBytes() + chunk.storedBytes() / 8
                : chunk.nbtBytes() + 1024;
    }

    /**
     * Only for a region whose plan says so, which has taken the precautions. Returns its new size, with its sidecars.
     */
    long rewrite(Path path, SoleWriter writer) throws IOException {
        try (RegionFile file = RegionFile.open(path, storage, sidecars, writer)) {
            file.recreateDroppingUnlisted(chunk -> replace(file, chunk, false).payload());
        }
        try (RegionFile file = RegionFile.open(path, storage)) {
            long bytes = file.size();
            for (RegionFile.Entry entry : file.entries()) {
                bytes += entry.inSidecar()
                        ? file.readPayload(entry.chunk()).orElseThrow().bytes().length
                        : 0;
            }
            return bytes;
        }
    }

    private boolean asksForAnything() {
        return !options.equals(UpgradeOptions.defaults());
    }

    /** Recreating a file compresses each {@code irregular} chunk again by itself, so only the plan need say so. */
    private Replacement replace(RegionFile file, ChunkPos chunk, boolean irregular) throws IOException {
        boolean inSidecar = file.entry(chunk).orElseThrow().inSidecar();
        return file.withPayload(chunk, old -> {
                    Compression wanted = options.compression().orElse(old.compression());
                    Replacement asked =
                            wanted == old.compression() && options.hook().isEmpty()
                                    ? new Replacement(Optional.empty(), false)
                                    : old.parse(storage.engine(), (nbt, length) -> recode(old, nbt, length, inSidecar));
                    return irregular && asked.payload().isEmpty()
                            ? new Replacement(old.madeRegular(storage.engine()), asked.keptCompression())
                            : asked;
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
