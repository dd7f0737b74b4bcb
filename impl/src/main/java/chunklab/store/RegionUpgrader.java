package chunklab.store;

import chunklab.disk.Disk;
import chunklab.disk.SoleWriter;
import chunklab.grid.ChunkPos;
import chunklab.region.Compression;
import chunklab.region.Payload;
import chunklab.region.RegionFile;
import chunklab.region.RegionHeader;
import chunklab.region.SidecarIndex;
import chunklab.region.StorageOptions;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.function.Predicate;

/** Plans the upgrade of one region by reading it, and carries it out by recreating it. */
record RegionUpgrader(UpgradeOptions options, StorageOptions storage, SidecarIndex sidecars) {
    /** Of 19w34a, a snapshot of 1.15. */
    private static final int FIRST_DATA_VERSION_WITH_SIDECARS = 2200;

    /** No compression makes NBT of this size need a sidecar. */
    private static final int SMALL_NBT_BYTES = 1_000_000;

    private static final RecordCheck RECORDS = new RecordCheck();

    /** How a plan learns the size of a chunk in its new compression. All else in a plan is the same either way. */
    enum Sizing {
        /** By compressing it. */
        EXACT,
        /** By a generous guess, where the size decides nothing but how much room is needed. */
        GENEROUS
    }

    /** All that is kept of a record's check. Its tree may be huge, and must be gone before the next one is built. */
    private record Checked(int dataVersion, int nbtBytes, boolean cutStream) {
        Checked(RecordCheck.Passed passed) {
            this(passed.fields().getInt("DataVersion").orElse(0), passed.nbtBytes(), passed.cutStream());
        }
    }

    private record ChunkPlan(
            int dataVersion,
            int sidecarBytes,
            long bytesAfter,
            boolean changes,
            boolean keptCompression,
            boolean entersSidecar) {}

    /** Without {@code lastSaved}, the world's DataVersion, the region's newest chunk says what the game can read. */
    RegionPlan plan(Path path, OptionalInt lastSaved, Sizing sizing) throws IOException {
        RegionCheck<ChunkPlan> check = RegionCheck.of(
                path,
                storage,
                sidecars,
                (file, entry) -> file.withPayload(entry.chunk(), old -> planChunk(path, entry, old, sizing)));
        Collection<ChunkPlan> chunks = check.whole().values();
        int version = chunks.stream().mapToInt(ChunkPlan::dataVersion).max().orElse(0);
        int changed = those(check, ChunkPlan::changes).size();
        List<String> notes = new ArrayList<>();
        boolean rewrite = check.damaged().isEmpty() && isWanted(path, check, changed, notes);
        Optional<String> obstacle = rewrite ? obstacleTo(path, check, lastSaved.orElse(version)) : Optional.empty();
        rewrite &= obstacle.isEmpty();
        long before = check.fileBytes()
                + chunks.stream().mapToLong(ChunkPlan::sidecarBytes).sum();
        long after = RegionFile.HEADER_BYTES
                + chunks.stream().mapToLong(ChunkPlan::bytesAfter).sum();
        return new RegionPlan(
                path,
                rewrite,
                chunks.size(),
                rewrite ? changed : 0,
                before,
                rewrite ? after : before,
                version,
                check.damaged().isEmpty() && obstacle.isEmpty() ? those(check, ChunkPlan::keptCompression) : List.of(),
                check.damaged(),
                obstacle.map(why -> List.of("left alone: " + why)).orElse(notes),
                check.unlisted());
    }

    /** A chunk that is newer than its world is no damage here: a hook may raise versions before level.dat follows. */
    private ChunkPlan planChunk(Path path, RegionFile.Entry entry, Payload old, Sizing sizing) throws IOException {
        Checked read =
                RECORDS.check(old, Disk.folderOf(path), Optional.of(entry.chunk()), OptionalInt.empty(), Checked::new);
        int stored = old.bytes().length;
        Compression wanted = recoder().wantedFor(old);
        boolean surelyStaysInTheFile =
                options.hook().isEmpty() && !entry.inSidecar() && read.nbtBytes() <= SMALL_NBT_BYTES;
        if (sizing == Sizing.GENEROUS && wanted != old.compression() && surelyStaysInTheFile) {
            // Deflate is seldom larger than another compression. The others never add much to the bare NBT.
            int guess = wanted == Compression.DEFLATE ? stored + stored / 8 : read.nbtBytes() + 1024;
            return new ChunkPlan(read.dataVersion(), 0, RegionHeader.bytesOnDisk(guess, false), true, false, false);
        }
        Recoder.Recoded recoded = recoder().recode(old, entry.inSidecar());
        Optional<Payload> fresh = recoded.payload().isEmpty() && read.cutStream() && asksForAnything()
                ? old.madeRegular(storage.engine())
                : recoded.payload();
        boolean inSidecar =
                fresh.map(it -> it.needsSidecar() && !entry.isLongRecord()).orElse(entry.inSidecar());
        long after = RegionHeader.bytesOnDisk(fresh.orElse(old).bytes().length, inSidecar);
        return new ChunkPlan(
                read.dataVersion(),
                entry.inSidecar() ? stored : 0,
                after,
                fresh.isPresent(),
                recoded.keptCompression(),
                inSidecar && !entry.inSidecar());
    }

    /** Whether the options ask for a new file. If so, it notes what goes with the old one. */
    private boolean isWanted(Path path, RegionCheck<ChunkPlan> check, int changed, List<String> notes)
            throws IOException {
        if (check.whole().isEmpty() && check.unlisted().isEmpty()) {
            return options.recreate() && check.fileBytes() > RegionFile.HEADER_BYTES;
        }
        try (RegionFile file = RegionFile.open(path, storage, sidecars, null)) {
            for (Path leftover : asksForAnything() ? file.leftovers() : List.<Path>of()) {
                notes.add("removes " + leftover.getFileName() + ", which no entry names");
            }
            if (options.dropUnlisted() && !check.unlisted().isEmpty()) {
                notes.add("drops " + describe(check.unlisted()));
            }
            return changed > 0 || !notes.isEmpty() || (options.recreate() && !file.isCompact());
        }
    }

    private Optional<String> obstacleTo(Path path, RegionCheck<ChunkPlan> check, int gameVersion) throws IOException {
        List<ChunkPos> growing = those(check, ChunkPlan::entersSidecar);
        if (check.whole().isEmpty() && check.unlisted().isEmpty()) {
            return Optional.of("it lists no chunk, and compacting it would destroy whatever is below its header");
        } else if (!check.unlisted().isEmpty() && !options.dropUnlisted()) {
            return Optional.of("it holds " + describe(check.unlisted()));
        } else if (!growing.isEmpty() && gameVersion < FIRST_DATA_VERSION_WITH_SIDECARS) {
            return Optional.of("chunk " + growing.get(0)
                    + " would grow to need a sidecar, which a game from before 1.15 cannot read");
        }
        Path inItsFolder = storage.disk().resolved(Disk.folderOf(path)).resolve(path.getFileName());
        boolean isLink = !storage.disk().resolved(path).equals(inItsFolder);
        return isLink ? Optional.of("it is a link; optimize the folder that it leads to") : Optional.empty();
    }

    /** The plan has checked that this destroys nothing. Returns the plan with its true new size. */
    RegionPlan rewrite(RegionPlan plan, SoleWriter writer) throws IOException {
        RegionFile old = RegionFile.open(plan.file(), storage, sidecars, writer);
        old.recreateDroppingUnlisted(chunk -> {
            boolean inSidecar = old.entry(chunk).orElseThrow().inSidecar();
            return old.withPayload(chunk, payload -> recoder().recode(payload, inSidecar))
                    .flatMap(Recoder.Recoded::payload);
        });
        try (RegionFile file = RegionFile.open(plan.file(), storage)) {
            long bytes = file.size();
            for (RegionFile.Entry entry : file.entries()) {
                bytes += entry.inSidecar()
                        ? file.readPayload(entry.chunk()).orElseThrow().bytes().length
                        : 0;
            }
            return plan.withBytesAfter(bytes);
        }
    }

    private Recoder recoder() {
        return new Recoder(options, storage.engine());
    }

    private boolean asksForAnything() {
        return !options.equals(UpgradeOptions.defaults());
    }

    private static List<ChunkPos> those(RegionCheck<ChunkPlan> check, Predicate<ChunkPlan> test) {
        return check.whole().keySet().stream()
                .filter(chunk -> test.test(check.whole().get(chunk)))
                .toList();
    }

    private static String describe(List<ChunkPos> unlisted) {
        return "the whole records of " + unlisted.size() + " chunk(s) that the header does not list, such as "
                + unlisted.get(0) + "; they were deleted, or part of the header is lost";
    }
}
