package chunklab.crash.recording;

import chunklab.sim.DiskView;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Predicate;

/**
 * The part of a recording that decides what one path holds, and some names beside it: the changes to each name on the way
 * there, and to every file that those names ever stand for, from before it got the name.
 */
public final class PathHistory {
    private static final int COMPARED_AT_ONCE = 1 << 20;

    final FileTree tree;
    final Set<Node> folders = new LinkedHashSet<>();
    final Set<Node> files = new LinkedHashSet<>();

    /** As changes that were durable before the run. */
    final List<Change> namesAtStart = new ArrayList<>();

    private final List<Change> changes = new ArrayList<>();
    private final Path path;
    private final Predicate<String> related;
    private final Set<String> lastNames = new TreeSet<>();

    PathHistory(FileTree tree, Path path, Predicate<String> related) {
        this.tree = tree;
        this.path = path;
        this.related = related;
        Set<Node> level = Set.of(tree.root);
        for (int depth = 0; depth < path.getNameCount(); depth++) {
            String name = path.getName(depth).toString();
            boolean last = depth == path.getNameCount() - 1;
            Set<Node> below = new LinkedHashSet<>();
            for (Node folder : level) {
                follow(folder, last ? related.or(name::equals) : name::equals, below);
            }
            level = below;
        }
        files.addAll(level);
        files.removeAll(folders);
        files.forEach(file -> changes.addAll(file.changes));
        changes.addAll(tree.everything.changes);
        changes.sort(Change.IN_ORDER);
        lastNames.add(String.valueOf(path.getFileName()));
    }

    private void follow(Node folder, Predicate<String> wanted, Set<Node> below) {
        Change.Origin beforeTheRun = new Change.Origin(0, "", "", false);
        boolean first = folders.add(folder);
        List<Change> own = new ArrayList<>();
        for (Map.Entry<String, Node> child : folder.childrenAtStart.entrySet()) {
            if (wanted.test(child.getKey())) {
                own.add(new Change.Name(beforeTheRun, folder, child.getKey(), child.getValue()));
            }
        }
        own.addAll(folder.changes);
        for (Change change : own) {
            if (change instanceof Change.Name name && wanted.test(name.name())) {
                (name.origin().equals(beforeTheRun) ? namesAtStart : changes).add(name);
                Optional.ofNullable(name.target()).ifPresent(below::add);
                if (related.test(name.name())) {
                    lastNames.add(name.name());
                }
            } else if (change instanceof Change.Sync && first) {
                changes.add(change);
            }
        }
    }

    public List<Change> changes() {
        return changes;
    }

    /** The path's own last name, and the related ones that were ever in use. */
    public Set<String> names() {
        return lastNames;
    }

    /** Whether the program did more to it than sync. */
    public boolean isChanged() {
        return changes.stream().anyMatch(change -> !change.isSync());
    }

    /** Starts from the beginning. */
    public Playback play() throws IOException {
        return new Playback(this);
    }

    /**
     * Throws unless the changes, played to their end, give the very bytes that are on the real disk. That also settles
     * whether the calls that the program died in had their effect.
     */
    public void check(Path shownAs) throws IOException {
        for (Node file : files) {
            // One that was never noted can do no harm while nothing touches it.
            if (file.doubt != null && (!file.unnoted || isChanged())) {
                throw new NoVerdict(shownAs + " cannot be replayed: " + file.doubt);
            }
        }
        Optional<String> differing = firstDifference();
        if (differing.isPresent() && changes.removeIf(change -> change.origin().unanswered())) {
            differing = firstDifference();
        }
        if (differing.isPresent()) {
            throw new NoVerdict("the replay of " + shownAs.resolveSibling(differing.get())
                    + " does not give the bytes that the program left, so something changed it that is not in the"
                    + " recording, such as mmap or another process");
        }
    }

    private Optional<String> firstDifference() throws IOException {
        Playback playback = play();
        for (Change change : changes) {
            playback.apply(change);
        }
        DiskView replayed = playback.disk().visible();
        for (String name : lastNames) {
            Path real = path.resolveSibling(name);
            Optional<? extends DiskView.File> file = replayed.contentsOf(real);
            if (file.isPresent() != Files.isRegularFile(real) || (file.isPresent() && differs(file.get(), real))) {
                return Optional.of(name);
            }
        }
        return Optional.empty();
    }

    private static boolean differs(DiskView.File replayed, Path real) throws IOException {
        try (InputStream in = Files.newInputStream(real)) {
            for (long at = 0; ; at += COMPARED_AT_ONCE) {
                byte[] expected = in.readNBytes(COMPARED_AT_ONCE);
                if (!Arrays.equals(expected, replayed.read(at, COMPARED_AT_ONCE))) {
                    return true;
                } else if (expected.length < COMPARED_AT_ONCE) {
                    return false;
                }
            }
        }
    }
}
