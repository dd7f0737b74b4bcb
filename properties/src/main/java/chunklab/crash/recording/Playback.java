package chunklab.crash.recording;

import chunklab.sim.InodeDisk;
import java.io.IOException;
import java.nio.file.Files;
import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** A simulated disk that starts as a history does, and takes its changes one at a time. */
public final class Playback {
    private final InodeDisk disk = new InodeDisk();
    private final FileTree tree;
    private final Map<Node, Integer> inodes = new HashMap<>();
    private final Map<Node, Change> lastUses = new HashMap<>();

    Playback(PathHistory history) throws IOException {
        this.tree = history.tree;
        for (Node folder : history.folders) {
            inodes.put(folder, folder == tree.root ? InodeDisk.ROOT : disk.newFolder());
        }
        for (Node file : history.files) {
            inodes.put(file, disk.newFile(file.copy == null ? new byte[0] : Files.readAllBytes(file.copy)));
        }
        for (Change name : history.namesAtStart) {
            apply(name);
        }
        history.folders.forEach(folder -> disk.sync(inodeOf(folder), 1));
        for (Change change : history.changes()) {
            lastUses.put(subjectOf(change), change);
        }
    }

    public InodeDisk disk() {
        return disk;
    }

    /** {@link InodeDisk#NOTHING} for what is no single file or folder of this history. */
    public int inodeOf(@Nullable Node node) {
        return inodes.getOrDefault(node, InodeDisk.NOTHING);
    }

    public void apply(Change change) throws IOException {
        int inode = inodeOf(change.node());
        int number = change.origin().number();
        if (change instanceof Change.Write write) {
            disk.write(inode, tree.spool.bytesOf(write), write.position(), number);
        } else if (change instanceof Change.Flush flush) {
            disk.syncRange(inode, flush.write().position(), flush.write().length(), number);
        } else if (change instanceof Change.Resize resize) {
            disk.resize(inode, resize.size(), number);
        } else if (change instanceof Change.Name name) {
            disk.name(inode, name.name(), inodeOf(name.target()), number);
        } else if (change instanceof Change.Sync sync) {
            if (sync.node() == tree.everything) {
                inodes.values().forEach(each -> disk.sync(each, sync.began()));
            } else if (!sync.failed()) {
                disk.sync(inode, sync.began());
            } else if (inode >= 0) {
                disk.failSync(inode);
            }
        }
        if (change.equals(lastUses.get(subjectOf(change))) && inodeOf(subjectOf(change)) >= 0) {
            disk.retire(inodeOf(subjectOf(change)));
        }
    }

    private static Node subjectOf(Change change) {
        return change instanceof Change.Name name && name.target() != null ? name.target() : change.node();
    }
}
