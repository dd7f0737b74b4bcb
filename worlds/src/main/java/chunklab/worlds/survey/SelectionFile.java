package chunklab.worlds.survey;

import static java.nio.charset.StandardCharsets.UTF_8;

import chunklab.grid.ChunkPos;
import chunklab.grid.RegionPos;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.BitSet;
import java.util.HashMap;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * A selection of MCA Selector. Each line is {@code regionX;regionZ}, or {@code regionX;regionZ;chunkX;chunkZ} with the
 * chunk's coordinates in the world. A first line of {@code inverted} selects everything else.
 */
record SelectionFile(Map<RegionPos, BitSet> listed, boolean inverted) implements Area.Part {
    private static final Pattern LINE = Pattern.compile("(-?\\d{1,7});(-?\\d{1,7})(?:;(-?\\d{1,9});(-?\\d{1,9}))?");

    /** Spaces of any kind, and a byte order mark. */
    private static final Pattern PADDING = Pattern.compile("[\\s\\p{Z}\\uFEFF]");

    static SelectionFile read(Path file) throws IOException {
        if (!Files.exists(file) || Files.isDirectory(file)) {
            throw new IOException(file + " is not an area: write X,Z or X1,Z1:X2,Z2, or name a selection file");
        }
        Map<RegionPos, BitSet> listed = new HashMap<>();
        boolean inverted = false;
        try (BufferedReader in = new BufferedReader(new InputStreamReader(Files.newInputStream(file), UTF_8))) {
            int number = 1;
            for (String padded = in.readLine(); padded != null; padded = in.readLine(), number++) {
                String line = PADDING.matcher(padded).replaceAll("");
                if (line.equals("inverted") && listed.isEmpty()) {
                    inverted = true;
                } else if (!line.isEmpty()) {
                    add(line, listed, file + ", line " + number);
                }
            }
        }
        return new SelectionFile(listed, inverted);
    }

    /** A whole region has a shorter form, but that would also select whatever is generated there later. */
    static String lineOf(ChunkPos chunk) {
        return chunk.region().x() + ";" + chunk.region().z() + ";" + chunk.x() + ";" + chunk.z() + "\n";
    }

    private static void add(String line, Map<RegionPos, BitSet> listed, String where) throws IOException {
        Matcher match = LINE.matcher(line);
        if (!match.matches()) {
            throw new IOException(where + ": a selection has regionX;regionZ or regionX;regionZ;chunkX;chunkZ");
        }
        RegionPos region = new RegionPos(Integer.parseInt(match.group(1)), Integer.parseInt(match.group(2)));
        BitSet slots = listed.computeIfAbsent(region, first -> new BitSet());
        if (match.group(3) == null) {
            slots.set(0, RegionPos.CHUNKS);
            return;
        }
        ChunkPos chunk = new ChunkPos(Integer.parseInt(match.group(3)), Integer.parseInt(match.group(4)));
        if (!chunk.region().equals(region)) {
            throw new IOException(where + ": chunk " + chunk + " is not in " + region.fileName());
        }
        slots.set(region.slotOf(chunk));
    }

    @Override
    public boolean contains(ChunkPos chunk) {
        BitSet slots = listed.get(chunk.region());
        return inverted != (slots != null && slots.get(chunk.region().slotOf(chunk)));
    }

    @Override
    public boolean touches(RegionPos region) {
        BitSet slots = listed.get(region);
        return inverted ? slots == null || slots.cardinality() < RegionPos.CHUNKS : slots != null;
    }
}
