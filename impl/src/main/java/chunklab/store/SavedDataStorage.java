package chunklab.store;

import static java.util.Objects.requireNonNull;

import chunklab.Internal;
import chunklab.disk.Disk;
import chunklab.disk.SoleWriter;
import chunklab.exec.Futures;
import chunklab.exec.SideBySide;
import chunklab.exec.Threads;
import chunklab.nbt.CompoundTag;
import chunklab.nbt.Nbt;
import chunklab.nbt.NbtException;
import chunklab.region.Compression;
import chunklab.region.DeflateEngine;
import chunklab.region.Payload;
import java.io.IOException;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentSkipListMap;
import java.util.concurrent.Executor;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * A dimension's {@code data} folder: one gzipped NBT file for each thing that has state. The owner's thread encodes and
 * IO threads write, as many files at once as there are workers. Each save is chained behind the one before, so two
 * writes of a file cannot race, and a file is replaced atomically. For one thread at a time.
 */
public final class SavedDataStorage {
    private static final Pattern ID = Pattern.compile("([a-z0-9_-][a-z0-9_.-]*):([a-z0-9_-][a-z0-9_./-]*)");

    /** The DataVersion of 26.1, which gave each namespace a folder. Before it, the game's files lie in {@code data}. */
    private static final int FIRST_WITH_NAMESPACES = 4786;

    private final Path folder;
    private final SoleWriter writer;
    private final Executor io;
    private final int dataVersion;
    private final int mostAtOnce;

    /** Why nothing may be put, if that is so. */
    private volatile @Nullable String refusal;

    /** Encoded, by file: the latest that was put or read. */
    private final Map<Path, byte[]> known = new HashMap<>();

    private final Set<Path> dirty = new LinkedHashSet<>();

    /** Shared with the IO thread. An entry leaves only once it is on disk, so a failed write is tried again. */
    private final Map<Path, byte[]> unwritten = new ConcurrentSkipListMap<>();

    private CompletableFuture<Void> lastSave = CompletableFuture.completedFuture(null);

    /** The caller is the dimension's one writer until it has closed this. */
    @Internal
    public SavedDataStorage(Path folder, SoleWriter writer, Threads threads, int dataVersion) {
        this.folder = folder;
        this.writer = writer;
        this.io = Futures.orCaller(threads.io());
        this.dataVersion = dataVersion;
        this.mostAtOnce = threads.workerCount();
    }

    /** From now on {@link #put} throws, and a save writes nothing. {@code state} says why, such as "closed". */
    @Internal
    public void stopWriting(String state) {
        refusal = folder + " is " + state;
    }

    /** A copy of the data with an id such as {@code minecraft:raids}. The first call for an id reads its file. */
    public Optional<CompoundTag> get(String id) throws IOException {
        Path file = fileOf(id);
        try {
            byte[] nbt = known.get(file);
            if (nbt == null) {
                nbt = read(file);
                known.put(file, nbt);
            }
            return Optional.of(Nbt.read(nbt).getCompound("data").orElseThrow(() -> new NbtException("it has no data")));
        } catch (NoSuchFileException neverSaved) {
            return Optional.empty();
        } catch (IOException failure) {
            throw new IOException(file + ": " + Disk.reason(failure), failure);
        }
    }

    /**
     * Encodes the data as it is now; the next save writes it. A file from a newer game keeps its DataVersion.
     *
     * @throws IllegalStateException if the level is closed, or only reads
     */
    public void put(String id, CompoundTag data) {
        if (refusal != null) {
            throw new IllegalStateException(refusal);
        }
        Path file = fileOf(id);
        known.put(file, Nbt.write(new CompoundTag().put("data", data).putInt("DataVersion", dataVersion)));
        dirty.add(file);
    }

    /** Completes when all that was put before is durable. */
    public CompletableFuture<Void> scheduleSave() {
        dirty.forEach(file -> unwritten.put(file, requireNonNull(known.get(file))));
        dirty.clear();
        lastSave = lastSave.exceptionally(triedAgainNow -> null).thenCompose(unused -> writeAll());
        return lastSave.copy();
    }

    private CompletableFuture<Void> writeAll() {
        SideBySide line = new SideBySide();
        List<CompletableFuture<Boolean>> writes = new ArrayList<>();
        unwritten.forEach((file, nbt) -> writes.add(Futures.call(line, () -> {
            write(file, nbt);
            return unwritten.remove(file, nbt);
        })));
        for (int writers = Math.min(mostAtOnce, writes.size()); writers > 0; writers--) {
            io.execute(line::work);
        }
        return Futures.all(writes);
    }

    private byte[] read(Path file) throws IOException {
        return new Payload(Compression.GZIP, writer.disk.readAll(file, Payload.MAX_NBT_BYTES))
                .decompress(DeflateEngine.JDK);
    }

    private void write(Path file, byte[] nbt) throws IOException {
        if (refusal != null) {
            throw new IOException(refusal);
        }
        int saved = savedVersionOf(file);
        byte[] versioned = saved > dataVersion ? Nbt.write(Nbt.read(nbt).putInt("DataVersion", saved)) : nbt;
        try {
            Payload gzipped = Payload.compress(versioned, Compression.GZIP, DeflateEngine.JDK);
            writer.renewWorldLocks();
            writer.disk.replace(file, gzipped.bytes());
        } catch (IOException cause) {
            throw new IOException(file + ": " + Disk.reason(cause), cause);
        }
    }

    private int savedVersionOf(Path file) {
        try {
            return WorldVersion.SCAN.read(read(file)).getInt("DataVersion").orElse(0);
        } catch (IOException missingOrDamaged) {
            return 0;
        }
    }

    private Path fileOf(String id) {
        Matcher match = ID.matcher(id);
        if (!match.matches() || id.contains("/.")) {
            throw new IllegalArgumentException("\"" + id + "\" is not an id of the form namespace:path");
        }
        Path nested = folder.resolve(match.group(1)).resolve(match.group(2) + ".dat");
        if (!match.group(1).equals("minecraft") || writer.disk.exists(nested)) {
            return nested;
        }
        Path flat = folder.resolve(match.group(2) + ".dat");
        return dataVersion < FIRST_WITH_NAMESPACES || writer.disk.exists(flat) ? flat : nested;
    }
}
