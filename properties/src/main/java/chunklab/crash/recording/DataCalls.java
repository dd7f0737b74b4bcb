package chunklab.crash.recording;

import chunklab.crash.recording.Call.Argument;
import chunklab.crash.recording.Call.Status;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** What a call that did not fail has done, if it is one that changes an open file or moves its offset. */
record DataCalls(FileTree tree, Task task, Call call) {
    /** They matter only for how far they move the offset, so strace need not print what they read. */
    static final String READS = "read,readv,preadv2";

    static final String CALLS = READS + ",lseek,write,writev,pwrite64,pwritev,pwritev2,ftruncate,fallocate,"
            + "copy_file_range,sendfile,splice,mmap";

    private static final long AT_THE_OFFSET = -1;
    private static final String COPIED = "the kernel copied bytes into it (%s) that are not in the recording";

    void follow() throws IOException {
        switch (call.name()) {
            case "write", "writev" -> write(0, AT_THE_OFFSET, data());
            case "pwrite64", "pwritev", "pwritev2" -> write(0, call.argument(3).number(), data());
            case "ftruncate" -> resize(call.argument(1).number());
            default -> {
                if (call.status() == Status.DONE) {
                    followAnswered();
                }
            }
        }
    }

    private void followAnswered() throws IOException {
        OpenFile file = task.start.file();
        switch (call.name()) {
            case "read", "readv", "preadv2" -> {
                if (file != null
                        && (!call.name().equals("preadv2") || call.argument(3).number() == AT_THE_OFFSET)) {
                    file.offset += call.result().number();
                }
            }
            case "lseek" -> {
                if (file != null) {
                    file.offset = call.result().number();
                }
            }
            case "fallocate" ->
                allocate(call.argument(2).number(), call.argument(3).number());
            case "copy_file_range", "splice" -> copy(0, positionIn(1), 2, positionIn(3));
            case "sendfile" -> copy(1, positionIn(2), 0, AT_THE_OFFSET);
            case "ioctl" -> {
                if (call.has("FICLONE") || call.has("FICLONERANGE")) {
                    doubt(0, COPIED.formatted("FICLONE"));
                }
            }
            case "mmap" -> {
                if (call.has("PROT_WRITE") && (call.has("MAP_SHARED") || call.has("MAP_SHARED_VALIDATE"))) {
                    doubt(4, "the program mapped it for writing (mmap), and such writes are not in the recording");
                }
            }
            default -> {}
        }
    }

    /** As much as the kernel took. Null if strace printed less. */
    private byte @Nullable [] data() {
        List<byte[]> parts = call.argument(1).strings();
        int printed = parts.stream().mapToInt(part -> part.length).sum();
        long taken = call.status() == Status.DONE ? call.result().number() : printed;
        if (taken > printed) {
            return null;
        } else if (parts.size() == 1 && taken == printed) {
            return parts.get(0);
        }
        ByteBuffer joined = ByteBuffer.allocate(printed);
        parts.forEach(joined::put);
        return Arrays.copyOf(joined.array(), (int) Math.max(0, taken));
    }

    private void write(int argument, long position, byte @Nullable [] bytes) throws IOException {
        OpenFile file = changed(argument);
        if (file == null) {
            return;
        } else if (bytes == null) {
            file.node.doubt(Recording.CALL_TOO_LARGE);
            return;
        }
        // On Linux even a write that names its position goes to the end, if the file was opened for appending.
        boolean appends = (file.appends && !call.has("RWF_NOAPPEND")) || call.has("RWF_APPEND");
        long at = appends ? file.node.size : position == AT_THE_OFFSET ? file.offset : position;
        tree.write(call, file, bytes, at, file.flushesEachWrite || call.has("RWF_DSYNC") || call.has("RWF_SYNC"));
        if (position == AT_THE_OFFSET && bytes.length > 0) {
            file.offset = at + bytes.length;
        }
    }

    private void resize(long size) throws NoVerdict {
        OpenFile file = changed(0);
        if (file != null) {
            tree.resize(call, file.node, file.name, size);
        }
    }

    private void allocate(long position, long length) throws IOException {
        OpenFile file = changed(0);
        if (file == null) {
            return;
        } else if (call.has("FALLOC_FL_COLLAPSE_RANGE") || call.has("FALLOC_FL_INSERT_RANGE")) {
            file.node.doubt("the program shifted its bytes with fallocate, which the replay does not follow");
        } else if (call.has("FALLOC_FL_PUNCH_HOLE") || call.has("FALLOC_FL_ZERO_RANGE")) {
            long zeroed = Math.min(length, file.node.size - position);
            if (file.node.doubt == null && position >= 0 && zeroed > 0) {
                tree.write(call, file, new byte[(int) zeroed], position, false);
            }
        }
        if (!call.has("FALLOC_FL_KEEP_SIZE") && position + length > file.node.size) {
            resize(position + length);
        }
    }

    /** The call shows no bytes, but they are known if the file that they come from is. */
    private void copy(int fromArgument, long from, int toArgument, long to) throws IOException {
        long length = call.result().number();
        OpenFile source = task.file(call.argument(fromArgument).descriptor());
        long at = source != null && from == AT_THE_OFFSET ? source.offset : from;
        if (source != null && from == AT_THE_OFFSET) {
            source.offset += length;
        }
        if (source != null && source.node.doubt == null && at >= 0 && length > 0 && length <= source.node.size - at) {
            write(toArgument, to, tree.spool.read(source.node, at, (int) length));
        } else if (length != 0) {
            doubt(toArgument, COPIED.formatted(call.name()));
        }
    }

    private long positionIn(int argument) {
        return call.argument(argument).has("NULL")
                ? AT_THE_OFFSET
                : call.argument(argument).number();
    }

    private void doubt(int argument, String why) {
        OpenFile file = changed(argument);
        if (file != null) {
            file.node.doubt(why);
        }
    }

    /** The file that the call changes through this argument, or null if that is not one whose offset we know. */
    private @Nullable OpenFile changed(int argument) {
        Argument descriptor = call.argument(argument);
        OpenFile file = argument == 0 ? task.start.file() : task.file(descriptor.descriptor());
        if (file == null && descriptor.path().startsWith("/")) {
            tree.at(descriptor.path())
                    .existing()
                    .doubt("it was written through a descriptor that was opened outside the recording");
        }
        return file;
    }
}
