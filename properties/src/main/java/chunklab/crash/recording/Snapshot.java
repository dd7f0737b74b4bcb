package chunklab.crash.recording;

import java.io.IOException;
import java.nio.file.FileSystemLoopException;
import java.nio.file.FileVisitOption;
import java.nio.file.FileVisitResult;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.nio.file.SimpleFileVisitor;
import java.nio.file.attribute.BasicFileAttributes;
import java.util.HashMap;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Predicate;

/**
 * What is in a folder at one moment, through any symbolic links.
 *
 * @param files by their paths with every folder resolved; each value is the path as seen from the world
 */
record Snapshot(Map<Path, Path> folders, Map<Path, Path> files) {
    static Snapshot of(Path world, Path ignored) throws IOException {
        Snapshot found = new Snapshot(new TreeMap<>(), new TreeMap<>());
        Files.walkFileTree(world, Set.of(FileVisitOption.FOLLOW_LINKS), Integer.MAX_VALUE, new SimpleFileVisitor<>() {
            @Override
            public FileVisitResult preVisitDirectory(Path folder, BasicFileAttributes attributes) throws IOException {
                Path real = folder.toRealPath();
                return !real.equals(ignored) && found.folders.putIfAbsent(real, world.relativize(folder)) == null
                        ? FileVisitResult.CONTINUE
                        : FileVisitResult.SKIP_SUBTREE;
            }

            @Override
            public FileVisitResult visitFile(Path file, BasicFileAttributes attributes) throws IOException {
                if (attributes.isRegularFile()) {
                    Path folder = Objects.requireNonNull(file.getParent()).toRealPath();
                    found.files.put(folder.resolve(file.getFileName()), world.relativize(file));
                }
                return FileVisitResult.CONTINUE;
            }

            @Override
            public FileVisitResult visitFileFailed(Path file, IOException failure) throws IOException {
                if (failure instanceof FileSystemLoopException || failure instanceof NoSuchFileException) {
                    return FileVisitResult.CONTINUE;
                }
                throw failure;
            }
        });
        return found;
    }

    /** Enters it all in the tree, with copies in {@code scratch} of the files whose contents may come to matter. */
    void noteIn(FileTree tree, Predicate<Path> matters, Path scratch) throws IOException {
        Map<Object, Node> byInode = new HashMap<>();
        for (Path file : files.keySet()) {
            BasicFileAttributes attributes = Files.readAttributes(file, BasicFileAttributes.class);
            Node node = byInode.computeIfAbsent(
                    Objects.requireNonNullElse(attributes.fileKey(), file), inode -> Node.unnoted());
            if (node.unnoted && matters.test(file)) {
                node.copy = Files.copy(file, scratch.resolve("start-" + byInode.size() + "-" + file.hashCode()));
                node.size = attributes.size();
                node.unnoted = false;
                node.doubt = node.size > Recording.MOST_BYTES_IN_A_FILE ? Recording.FILE_TOO_LARGE : null;
            }
            for (Path name : new Path[] {file, file.toRealPath()}) {
                FileTree.Place place = tree.at(name.toString());
                place.folder().hadAtStart(place.name(), node);
            }
        }
        folders.keySet().stream()
                .map(folder -> tree.at(folder.toString()).existing())
                .toList()
                .forEach(folder -> folder.listed = true);
    }
}
