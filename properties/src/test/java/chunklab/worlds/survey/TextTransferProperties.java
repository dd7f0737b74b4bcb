package chunklab.worlds.survey;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;

import chunklab.grid.ChunkPos;
import chunklab.nbt.Nbt;
import chunklab.nbt.Tag;
import chunklab.region.Compression;
import chunklab.region.DeflateEngine;
import chunklab.region.Payload;
import chunklab.sim.SimulatedDisk;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Random;
import java.util.function.UnaryOperator;
import net.jqwik.api.Assume;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;
import net.jqwik.api.constraints.Size;

class TextTransferProperties {
    private static final Path FILE = Path.of("/world/region/r.0.0.mca").toAbsolutePath();

    enum Transfer {
        TO_WINDOWS,
        TO_WINDOWS_SPARING_PAIRS,
        FROM_WINDOWS;

        String of(String file) {
            return switch (this) {
                case TO_WINDOWS -> file.replace("\n", "\r\n");
                case TO_WINDOWS_SPARING_PAIRS -> file.replace("\r\n", "\n").replace("\n", "\r\n");
                case FROM_WINDOWS -> file.replace("\r\n", "\n");
            };
        }
    }

    /** A chunk for each number, with so many CR LF among bytes that do not compress, and so stay as they are. */
    private static byte[] region(List<Integer> pairs, boolean lz4) {
        Map<ChunkPos, byte[]> streams = new LinkedHashMap<>();
        for (int x = 0; x < pairs.size(); x++) {
            byte[] noise = new byte[1500 + 700 * x];
            new Random(x).nextBytes(noise);
            for (int pair = 1; pair <= pairs.get(x); pair++) {
                ByteBuffer.wrap(noise).put(300 * pair, "\r\n".getBytes(ISO_8859_1));
            }
            ChunkPos chunk = new ChunkPos(x, 0);
            byte[] nbt =
                    Nbt.write(SavedForms.terrain(chunk).remove("sections").put("Noise", new Tag.ByteArrayTag(noise)));
            streams.put(
                    chunk,
                    Payload.compress(nbt, lz4 ? Compression.LZ4 : Compression.DEFLATE, DeflateEngine.JDK)
                            .bytes());
        }
        return SavedForms.region(streams, lz4 ? 4 : 2);
    }

    private static Optional<byte[]> undone(byte[] file, UnaryOperator<String> change) throws IOException {
        SimulatedDisk disk = new SimulatedDisk();
        disk.replace(FILE, change.apply(new String(file, ISO_8859_1)).getBytes(ISO_8859_1));
        return TextTransfer.undo(FILE, disk);
    }

    @Property(tries = 60)
    void aTransferInTextModeIsUndoneByteForByte(
            @ForAll @Size(min = 1, max = 9) List<@IntRange(max = 2) Integer> pairs,
            @ForAll Transfer transfer,
            @ForAll boolean lz4)
            throws IOException {
        byte[] file = region(pairs, lz4);
        String text = new String(file, ISO_8859_1);
        Assume.that(!transfer.of(text).equals(text));
        assertThat(undone(file, transfer::of).filter(back -> Arrays.equals(back, file)))
                .isPresent();
    }

    @Property(tries = 60)
    void aFileThatLostOrGainedOtherBytesIsNotTakenForOneSentAsText(
            @ForAll @Size(min = 1, max = 9) List<@IntRange(max = 1) Integer> pairs,
            @ForAll @IntRange(max = 40_000) int place,
            @ForAll @IntRange(min = -3, max = 3) int bytes)
            throws IOException {
        byte[] file = region(pairs, false);
        int at = place % (file.length - 3);
        Assume.that(file[at] != '\r');
        assertThat(undone(
                        file,
                        text -> text.substring(0, at)
                                + "x".repeat(Math.max(0, bytes))
                                + text.substring(at - Math.min(0, bytes))))
                .isEmpty();
    }
}
