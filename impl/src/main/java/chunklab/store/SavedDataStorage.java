package chunklab.store;

import static java.util.Objects.requireNonNull;

import chunklab.disk.Disk;
import chunklab.exec.Futures;
import chunklab.exec.Threads;
import chunklab.nbt.CompoundTag;
import chunklab.nbt.Nbt;
import chunklab.nbt.NbtException;
import chunklab.nbt.NbtScan;
import chunklab.region.Compression;
import chunklab.region.DeflateEngine;
import chunklab.region.Payload;
import java.io.IOException;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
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
 * an IO thread writes. Each save is chained behind the one before, so two writes of a file cannot race, and a file is
 * replaced atomically. For one thread at a time.
 */
public final class SavedDataStorage {
    private static final Pattern ID = Pattern.compile("([a-z0-9_-][a-z0-9_.-]*):([a-z0-9_-][a-z0-9_./-]*)");

    private final Path folder;
    private final Disk disk;
    private final Executor io;
    private final int dataVersion;
    private final boolean readOnly;

    /** Encoded, by file: the latest that was put or read. */
    private final Map<Path, byte[]> known = new HashMap<>();

    private final Set<Path> dirty = new LinkedHashSet<>();

    /** Shared with the IO thread. An entry leaves only once it is on disk, so a failed write is tried again. */
    private final Map<Path, byte[]> unwritten = new ConcurrentSkipListMap<>();

    private CompletableFuture<Void> lastSave = CompletableFuture.completedFuture(null);

    public SavedDataStorage(Path folder, Disk disk, Threads threads, int dataVersion) {
        this(folder, disk, threads, dataVersion, false);
    }

    /** One that refuses every {@link #put}. */
    public static SavedDataStorage readOnly(Path folder, Disk disk, Threads threads) {
        return new SavedDataStorage(folder, disk, threads, 0, true);
    }

    private SavedDataStorage(Path folder, Disk disk, Threads threads, int dataVersion, boolean readOnly) {
        this.readOnly = readOnly;
        this.folder = folder;
        this.disk = disk;
        this.io = Futures.orCaller(threads.io());
        this.dataVersion = dataVersion;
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

    /** Encodes the data as it is now; the next save writes it. A file from a newer game keeps its DataVersion. */
    public void put(String id, CompoundTag data) {
        if (readOnly) {
            throw new IllegalStateException(folder + " is open for reading only");
        }
        Path file = fileOf(id);
        known.put(file, Nbt.write(new CompoundTag().put("data", data).putInt("DataVersion", dataVersion)));
        dirty.add(file);
    }

    /** Completes when all that was put before is durable. */
    public CompletableFuture<Void> scheduleSave() {
        dirty.forEach(file -> unwritten.put(file, requireNonNull(known.get(file))));
        dirty.clear();
        CompletableFuture<Void> save = new CompletableFuture<>();
        Futures.whenDone(lastSave, io, earlierFailure -> Futures.settle(save, writeAll()));
        lastSave = save;
        return save.copy();
    }

    private @Nullable Throwable writeAll() {
        Throwable failure = null;
        for (Map.Entry<Path, byte[]> entry : List.copyOf(unwritten.entrySet())) {
            try {
                write(entry.getKey(), entry.getValue());
                unwritten.remove(entry.getKey(), entry.getValue());
            } catch (IOException cause) {
                failure = new IOException(entry.getKey() + ": " + Disk.reason(cause), cause);
            } catch (Throwable cause) {
                failure = cause;
            }
        }
        return failure;
    }

    private byte[] read(Path file) throws IOException {
        return new Payload(Compression.GZIP, disk.readAll(file, Payload.MAX_NBT_BYTES)).decompress(DeflateEngine.JDK);
    }

    private void write(Path file, byte[] nbt) throws IOException {
        int saved = savedVersionOf(file);
        byte[] versioned = saved > dataVersion ? Nbt.write(Nbt.read(nbt).putInt("DataVersion", saved)) : nbt;
        disk.replace(
                file,
                Payload.compress(versioned, Compression.GZIP, DeflateEngine.JDK).bytes());
    }

    private int savedVersionOf(Path file) {
        try {
            return NbtScan.of("DataVersion")
                    .read(read(file))
                    .getInt("DataVersion")
                    .orElse(0);
        } catch (IOException missingOrDamaged) {
            return 0;
        }
    }

    private Path fileOf(String id) {
        Matcher match = ID.matcher(id);
        if (!match.matches() || id.contains("/.")) {
            throw new IllegalArgumentException("\"" + id + "\" is not an id of the form namespace:path");
        }
        return folder.resolve(match.group(1)).resolve(match.group(2) + ".dat");
    }
}
