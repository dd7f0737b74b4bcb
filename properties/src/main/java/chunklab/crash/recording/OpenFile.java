package chunklab.crash.recording;

/** What one {@code open} made. Every descriptor that {@code dup} or {@code fork} copies from it shares its offset. */
final class OpenFile {
    final Node node;
    final String name;
    final boolean flushesEachWrite;
    boolean appends;
    long offset;

    OpenFile(Node node, String name, boolean flushesEachWrite, boolean appends) {
        this.node = node;
        this.name = name;
        this.flushesEachWrite = flushesEachWrite;
        this.appends = appends;
    }
}
