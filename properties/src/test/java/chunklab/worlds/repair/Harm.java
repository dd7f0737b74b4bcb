package chunklab.worlds.repair;

import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Random;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.Combinators;

/** One mishap to one region file. {@code where} and {@code other} pick its chunks or its sectors. */
record Harm(Kind kind, int file, int where, int other) {
    enum Kind {
        WIPED_HEADER,
        WIPED_LOCATIONS,
        ZEROED_START,
        GARBAGE_START,
        GARBAGE_ENTRIES,
        WILD_ENTRY,
        SWAPPED_ENTRIES,
        WRONG_LENGTH,
        GARBLED,
        ZEROED_SECTOR,
        CUT,
        OTHER_REGION
    }

    private static final int SECTOR = PlayedRegion.SECTOR;

    static Arbitrary<Harm> any() {
        Arbitrary<Integer> number = Arbitraries.integers().between(0, 999);
        return Combinators.combine(
                        Arbitraries.of(Kind.class), Arbitraries.integers().between(0, 5), number, number)
                .as(Harm::new);
    }

    String nameIn(Map<String, byte[]> files) {
        return List.copyOf(files.keySet()).get(file % files.size());
    }

    void strike(Map<String, byte[]> files, Map<String, byte[]> sound) {
        String name = nameIn(files);
        ByteBuffer bytes = ByteBuffer.wrap(files.get(name));
        List<Integer> entries = PlayedWorld.CHUNKS.stream()
                .map(PlayedRegion::entryOf)
                .filter(entry -> ByteBuffer.wrap(sound.get(name)).getInt(entry) != 0)
                .toList();
        if (bytes.capacity() < 3 * SECTOR || entries.isEmpty()) {
            return;
        }
        int entry = entries.get(where % entries.size());
        int second = entries.get(other % entries.size());
        int sector = SECTOR * (2 + where % (bytes.capacity() / SECTOR - 2));
        int location = bytes.getInt(entry);
        switch (kind) {
            case WIPED_HEADER -> bytes.put(0, new byte[2 * SECTOR]);
            case WIPED_LOCATIONS -> bytes.put(0, new byte[SECTOR]);
            case ZEROED_START -> bytes.put(0, new byte[sector + SECTOR]);
            case GARBAGE_START -> bytes.put(0, garbage(sector));
            case GARBAGE_ENTRIES -> bytes.put(entry / 512 * 512, garbage(512));
            case WILD_ENTRY -> bytes.putInt(entry, List.of(0x101, 0x7FFF01, -1).get(other % 3));
            case SWAPPED_ENTRIES -> bytes.putInt(entry, bytes.getInt(second)).putInt(second, location);
            case WRONG_LENGTH -> bytes.putInt(sector, other % 2 == 0 ? -other : 1_000_000 + other);
            case GARBLED -> bytes.put(sector + 10 + other % 40, garbage(8));
            case ZEROED_SECTOR -> bytes.put(sector, new byte[SECTOR]);
            case CUT ->
                files.put(name, Arrays.copyOf(bytes.array(), other % 5 == 0 ? 1 + 8 * other : sector + other % 2 * 50));
            case OTHER_REGION -> {
                String neighbour = name.contains("r.0.") ? name.replace("r.0.", "r.1.") : name.replace("r.1.", "r.0.");
                files.put(name, sound.getOrDefault(neighbour, bytes.array()).clone());
            }
        }
    }

    private byte[] garbage(int length) {
        byte[] garbage = new byte[length];
        new Random(other).nextBytes(garbage);
        return garbage;
    }
}
