package chunklab.sim;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashSet;
import java.util.List;
import java.util.Random;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.Combinators;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;
import net.jqwik.api.RandomDistribution;

/** A file is shown as a digit for each block: 0 for zeros, and ? for garbage. */
class PowerCutsProperties {
    private static final Path FILE = Path.of("/file");
    private static final int BLOCKS = 3;

    enum Verb {
        WRITE,
        RESIZE,
        SYNC
    }

    /** {@code amount} gives the blocks written, the new size, or how many calls the sync overlaps. */
    record Call(Verb verb, int firstBlock, int amount) {}

    @Provide
    Arbitrary<List<Call>> calls() {
        return Combinators.combine(
                        Arbitraries.of(Verb.WRITE, Verb.WRITE, Verb.WRITE, Verb.RESIZE, Verb.SYNC),
                        Arbitraries.integers().between(0, BLOCKS - 1),
                        Arbitraries.integers().between(0, BLOCKS))
                .as(Call::new)
                .list()
                .ofMinSize(1)
                .ofMaxSize(7)
                .withSizeDistribution(RandomDistribution.uniform());
    }

    @Property
    void cutsThatAreSettledAsTheyAreReadAreExactlyThoseOfTheModel(@ForAll("calls") List<Call> calls) {
        InodeDisk disk = new InodeDisk();
        int file = disk.newFile(blocks('9', 2));
        disk.name(InodeDisk.ROOT, "file", file, 0);
        disk.sync(InodeDisk.ROOT, 1);

        // What a read saw after each call, and the call up to which all is durable.
        List<String> seen = new ArrayList<>(List.of("99"));
        int durable = 0;
        for (int call = 1; call <= calls.size(); call++) {
            int first = calls.get(call - 1).firstBlock();
            int amount = calls.get(call - 1).amount();
            switch (calls.get(call - 1).verb()) {
                case RESIZE -> disk.resize(file, (long) amount * Block.BYTES, call);
                case SYNC -> {
                    int began = Math.max(1, call - amount);
                    disk.sync(file, began);
                    durable = Math.max(durable, began - 1);
                }
                case WRITE ->
                    disk.write(
                            file,
                            blocks((char) ('0' + call), 1 + amount % (BLOCKS - first)),
                            (long) first * Block.BYTES,
                            call);
            }
            seen.add(show(disk.visible()));
        }

        PowerCuts cuts = disk.powerCuts();
        Set<String> found = new HashSet<>();
        assertThat(cuts.exhaust(100_000, cut -> found.add(show(cut)))).isTrue();
        assertThat(found).isEqualTo(allowed(seen.subList(durable, seen.size())));
        for (int sample = 0; sample < 20; sample++) {
            Random forTheSamplers = new Random(Fingerprint.mix(seen.hashCode(), sample));
            assertThat(found)
                    .contains(
                            show(cuts.sample(forTheSamplers)),
                            show(cuts.state.file(file).afterPowerCut(forTheSamplers).cache));
        }
    }

    /** Any size that the file has had, with any value that each block has had, or garbage where it was first written. */
    private static Set<String> allowed(List<String> sinceTheSync) {
        Set<String> all = new HashSet<>();
        Set<String> beginnings = Set.of("");
        for (int size = 0; size <= BLOCKS; size++) {
            int block = size;
            if (sinceTheSync.stream().anyMatch(file -> file.length() == block)) {
                all.addAll(beginnings);
            }
            Set<Character> values = sinceTheSync.stream()
                    .map(file -> block < file.length() ? file.charAt(block) : '0')
                    .collect(Collectors.toCollection(HashSet::new));
            if (block >= sinceTheSync.get(0).length() && values.size() > 1) {
                values.add('?');
            }
            beginnings = beginnings.stream()
                    .flatMap(beginning -> values.stream().map(value -> beginning + value))
                    .collect(Collectors.toSet());
        }
        return all;
    }

    private static byte[] blocks(char digit, int count) {
        byte[] bytes = new byte[count * Block.BYTES];
        Arrays.fill(bytes, (byte) digit);
        return bytes;
    }

    private static String show(DiskView disk) {
        return show(disk.contentsOf(FILE).orElseThrow());
    }

    private static String show(DiskView.File file) {
        return IntStream.range(0, BLOCKS)
                .mapToObj(block -> file.read((long) block * Block.BYTES, Block.BYTES))
                .filter(bytes -> bytes.length > 0)
                .map(bytes -> bytes[0] == 0 ? "0" : bytes[0] == bytes[1] ? "" + (char) bytes[0] : "?")
                .collect(Collectors.joining());
    }
}
