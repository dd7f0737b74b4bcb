package chunklab.worlds.find;

import chunklab.disk.Disk;
import chunklab.grid.ChunkPos;
import chunklab.grid.RegionPos;
import chunklab.store.StoreFolder;
import chunklab.store.WorldFolder;
import chunklab.worlds.find.Note.Unread;
import java.io.IOException;
import java.nio.file.AccessDeniedException;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.regex.Pattern;

/** Looks at the name and size of every file below some folders. It follows links, and enters no folder twice. */
final class FolderWalk {
    private static final Pattern OVERSIZED = Pattern.compile("r\\.-?\\d+\\.-?\\d+(\\.oversized|_oversized_.*)\\.nbt");
    private static final long BYTES_WORTH_A_NAME = 1_000_000;

    /** Every folder that has a region file, whatever its name. */
    final List<StoreFolder> stores = new ArrayList<>();

    /** The folders with a {@code level.dat} or a {@code level.dat_old}. */
    final List<Path> worlds = new ArrayList<>();

    final List<Note> notes = new ArrayList<>();

    /** Each with a folder that has files of it. */
    final Map<OtherFormat, Path> otherFormats = new TreeMap<>();

    /** Of all that is neither a region file nor a sidecar, by the folder or large file that it is in. */
    final Map<String, Long> otherBytes = new HashMap<>();

    long sidecarBytes;

    private final WorldFolder given;
    private final Set<Path> entered = new HashSet<>();

    /** Files of one kind in one folder. */
    private record Some(String first, int count) {
        Some plus(Some other) {
            return new Some(first.compareTo(other.first) < 0 ? first : other.first, count + other.count);
        }
    }

    FolderWalk(WorldFolder given) {
        this.given = given;
    }

    void walk(Path top) throws IOException {
        // A link that leads back up would bring in everything beside the top.
        for (Path above = top.toRealPath().getParent(); above != null; above = above.getParent()) {
            entered.add(above);
        }
        enter(top, top, true);
    }

    /** For a folder whose region files have turned out to be no store. */
    void countAsOther(StoreFolder folder) throws IOException {
        for (RegionPos region : folder.regions()) {
            otherBytes.merge(
                    nameOf(folder.path()),
                    folder.path().resolve(region.fileName()).toFile().length(),
                    Long::sum);
        }
    }

    /** Bytes are put down to {@code account}, or to each child if the folder is {@code itemised}. */
    private void enter(Path folder, Path account, boolean itemised) throws IOException {
        boolean world = Files.exists(folder.resolve("level.dat")) || Files.exists(folder.resolve("level.dat_old"));
        Listing listing = new Listing(folder);
        try {
            if (!entered.add(folder.toRealPath())) {
                return;
            }
            try (DirectoryStream<Path> children = Files.newDirectoryStream(folder)) {
                for (Path child : children) {
                    listing.add(child);
                }
            }
        } catch (AccessDeniedException | NoSuchFileException closed) {
            notes.add(new Note.ClosedFolder(folder, Disk.reason(closed)));
            return;
        }
        if (world) {
            worlds.add(folder);
        }
        if (listing.regions) {
            stores.add(StoreFolder.at(folder));
        }
        listing.unread.forEach(
                (kind, files) -> notes.add(new Note.UnreadFiles(folder, files.first, files.count, kind)));
        listing.formats.forEach((format, files) -> {
            otherFormats.putIfAbsent(format, folder);
            notes.add(new Note.FilesOfOtherFormat(folder, files.first, files.count, format));
        });
        boolean byChild = itemised || world || listing.regions;
        listing.large.forEach((file, bytes) -> otherBytes.merge(nameOf(byChild ? file : account), bytes, Long::sum));
        otherBytes.merge(byChild ? "small files" : nameOf(account), listing.smallBytes, Long::sum);
        for (Path child : listing.folders) {
            enter(child, byChild ? child : account, false);
        }
    }

    private String nameOf(Path path) {
        return path.equals(given.folder()) ? path.toString() : given.nameOf(path);
    }

    /** What one folder holds. */
    private final class Listing {
        final Set<Path> folders = new TreeSet<>();
        final Map<Unread, Some> unread = new TreeMap<>();
        final Map<OtherFormat, Some> formats = new TreeMap<>();
        final Map<Path, Long> large = new HashMap<>();
        long smallBytes;
        boolean regions;

        private final Path folder;

        Listing(Path folder) {
            this.folder = folder;
        }

        void add(Path child) {
            String name = String.valueOf(child.getFileName());
            Optional<ChunkPos> sidecar = ChunkPos.ofSidecarName(name);
            if (Files.isSymbolicLink(child) && !Files.exists(child)) {
                name(name, Unread.DEAD_LINK);
            } else if (RegionPos.ofFileName(name).isPresent()) {
                regions = true;
            } else if (Files.isDirectory(child)) {
                folders.add(child);
            } else if (sidecar.isPresent()) {
                sidecarBytes += child.toFile().length();
                if (!Files.exists(folder.resolve(sidecar.get().region().fileName()))) {
                    name(name, Unread.SIDECAR_WITHOUT_REGION);
                }
            } else {
                addOther(child, name);
            }
        }

        private void addOther(Path file, String name) {
            long bytes = file.toFile().length();
            if (bytes >= BYTES_WORTH_A_NAME) {
                large.put(file, bytes);
            } else {
                smallBytes += bytes;
            }
            if (OVERSIZED.matcher(name).matches()) {
                name(name, Unread.OVERSIZED);
            }
            if (name.toLowerCase(Locale.ROOT).endsWith(".mca")) {
                name(name, Unread.MISNAMED_REGION);
            }
            OtherFormat.ofFile(file)
                    .filter(OtherFormat::holdsChunks)
                    .ifPresent(format -> formats.merge(format, new Some(name, 1), Some::plus));
        }

        private void name(String file, Unread what) {
            unread.merge(what, new Some(file, 1), Some::plus);
        }
    }
}
