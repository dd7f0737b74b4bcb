package chunklab.worlds.survey;

import chunklab.Internal;
import chunklab.disk.Disk;
import chunklab.disk.DiskFile;
import chunklab.region.Compression;
import chunklab.region.Payload;
import chunklab.region.RegionHeader;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Optional;

/**
 * Undoes a transfer in text mode, such as FTP's ASCII mode. One towards Windows puts a CR before each LF, which can be
 * taken out again. One from Windows drops the CR of each CR LF, which {@link LostReturns} puts back where a checksum
 * shows the place. Some programs do both, by leaving a CR LF as it is.
 */
@Internal
public final class TextTransfer {
    static final byte CR = '\r';
    static final byte LF = '\n';

    /** A file is held twice over, one at a time, and that must fit a heap of 512 MB. */
    private static final int LARGEST_BYTES = 96 << 20;

    /** One LF in 256 follows a CR in compressed data, so this many without a pair are no accident. */
    private static final int TELLING_LINE_FEEDS = 2000;

    /** Enough, in a file that has also lost a few bytes. A record needs more to lose what cannot be put back. */
    private static final int SUGGESTIVE_LINE_FEEDS = 400;

    /** A dropped CR leaves a pair where there was CR CR LF, which is one LF in 65,536. */
    private record LineEnds(long lineFeeds, long pairs) {
        boolean allArePairs() {
            return lineFeeds > 0 && pairs == lineFeeds;
        }

        boolean areTelling() {
            return lineFeeds >= TELLING_LINE_FEEDS && (allArePairs() || hardlyAnyIsAPair());
        }

        boolean hardlyAnyIsAPair() {
            return pairs <= 1 + lineFeeds / 8192;
        }
    }

    private TextTransfer() {}

    /** The region file as it was. Empty unless it shows the marks of such a transfer, and comes out better. */
    public static Optional<byte[]> undo(Path region, Disk disk) throws IOException {
        try (DiskFile file = disk.open(region, Disk.Access.READ)) {
            return undo(file, true);
        }
    }

    /** Whether the region file shows the marks of one. It is quicker than {@link #undo}, since it does not mend all. */
    static boolean explains(DiskFile file) throws IOException {
        return isTooLargeToUndo(file) || undo(file, false).isPresent();
    }

    /** Whether a transfer has changed the region file, which is too large to be held. */
    public static boolean isTooLargeToUndo(DiskFile file) throws IOException {
        return file.size() > LARGEST_BYTES
                && file.size() % RegionHeader.SECTOR_BYTES != 0
                && count(file).areTelling();
    }

    /** Of a stream that does not decode. A sidecar is long enough to show it, and a record is marked by an undoing. */
    static boolean hasSpoiled(Payload payload) {
        return LostReturns.isMarked(payload.bytes())
                || (payload.compression() != Compression.NONE
                        && count(payload.bytes(), 0).areTelling());
    }

    /** A file of gzipped NBT as it was, if its checksum shows that. */
    static Optional<byte[]> undoGzip(byte[] file) {
        byte[] bytes = withoutAddedReturns(file.clone()).orElse(file);
        return count(bytes, 0).hardlyAnyIsAPair() || bytes != file
                ? LostReturns.inStream(bytes).filter(whole -> !Arrays.equals(whole, file))
                : Optional.empty();
    }

    /** Of any file: without the CR that stands before each LF, if one does. It overwrites the array. */
    public static Optional<byte[]> withoutAddedReturns(byte[] bytes) {
        if (!count(bytes, 0).allArePairs()) {
            return Optional.empty();
        }
        int length = 0;
        for (int at = 0; at < bytes.length; at++) {
            if (at + 1 == bytes.length || bytes[at + 1] != LF) {
                bytes[length++] = bytes[at];
            }
        }
        return Optional.of(Arrays.copyOf(bytes, length));
    }

    private static Optional<byte[]> undo(DiskFile file, boolean mendAll) throws IOException {
        long size = file.size();
        if (size <= RegionHeader.BYTES || size > LARGEST_BYTES) {
            return Optional.empty();
        }
        LineEnds ends = count(file);
        if (!ends.allArePairs() && !ends.hardlyAnyIsAPair()) {
            return Optional.empty();
        }
        synchronized (TextTransfer.class) {
            byte[] bytes = file.readUpTo(0, (int) size);
            int before = LostReturns.recordsInPlace(bytes);
            bytes = withoutAddedReturns(bytes).orElse(bytes);
            LostReturns lost = new LostReturns(bytes, mendAll);
            boolean moved = LostReturns.recordsInPlace(lost.mended()) > before;
            boolean asText = lost.anyIsProven()
                    || (ends.allArePairs() && (moved || bytes.length % RegionHeader.SECTOR_BYTES == 0))
                    || ((moved || lost.endsJustShort()) && ends.lineFeeds >= SUGGESTIVE_LINE_FEEDS);
            return asText ? Optional.of(lost.mended()) : Optional.empty();
        }
    }

    private static LineEnds count(DiskFile file) throws IOException {
        int block = 1 << 16;
        LineEnds sum = new LineEnds(0, 0);
        for (long at = 0; at < file.size(); at += block) {
            // Each block begins with the last byte of the one before.
            LineEnds more = count(file.readUpTo(at, block + 1), 1);
            sum = new LineEnds(sum.lineFeeds + more.lineFeeds, sum.pairs + more.pairs);
        }
        return sum;
    }

    private static LineEnds count(byte[] bytes, int from) {
        long lineFeeds = 0;
        long pairs = 0;
        for (int at = from; at < bytes.length; at++) {
            if (bytes[at] == LF) {
                lineFeeds++;
                pairs += at > 0 && bytes[at - 1] == CR ? 1 : 0;
            }
        }
        return new LineEnds(lineFeeds, pairs);
    }
}
