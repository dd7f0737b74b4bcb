package chunklab.cli.findings;

import chunklab.reports.text.Numbers;
import java.util.List;
import java.util.stream.Stream;

/** Keeps a list that grows with the world to a part of one screen. */
public final class Lines {
    private static final int MOST = 12;

    private Lines() {}

    public static Stream<String> few(String title, List<String> lines) {
        Stream<String> rest = lines.size() > MOST
                ? Stream.of(Numbers.count(lines.size() - MOST) + " more, which --json lists.")
                : Stream.empty();
        return Stream.concat(lines.stream().limit(MOST), rest).map(line -> title + ": " + line);
    }
}
