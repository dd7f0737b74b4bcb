package chunklab.tune.logs;

import java.util.List;

/**
 * One Chunky task, as far as it ran under one start of the server.
 *
 * @param log the name of the file in which it begins
 * @param sinceLastStart whether the server has not been started again since
 * @param counted all that Chunky counted once it had settled, skipped chunks too
 * @param stretches of that, what was not plainly skipped
 * @param alone false if another task shared the workers for most of the time
 */
public record Pregeneration(
        String log,
        Startup startup,
        boolean sinceLastStart,
        Dimension dimension,
        Stretch counted,
        List<Stretch> stretches,
        boolean alone) {
    /** They cost different amounts to generate. */
    public enum Dimension {
        /** Any world on the Bukkit family that is not named as one of the others. */
        OVERWORLD,
        NETHER,
        END,
        /** Of a mod or a data pack. */
        OTHER;

        static Dimension namedIn(String text) {
            if (text.matches(".*_nether\\b.*")) {
                return NETHER;
            } else if (text.matches(".*[_:]the_end\\b.*")) {
                return END;
            }
            return text.matches(".*\\w:\\w.*") && !text.contains("minecraft:overworld") ? OTHER : OVERWORLD;
        }
    }
}
