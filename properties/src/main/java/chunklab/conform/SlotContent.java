package chunklab.conform;

import org.jspecify.annotations.Nullable;

/**
 * One thing that a slot may hold.
 *
 * @param content what a reader may give for it without being wrong
 */
record SlotContent(Health health, @Nullable MadeChunk content) {
    enum Health {
        ABSENT,
        SOUND,
        /** Off the format, but the game or a common server loads it. */
        IRREGULAR,
        /** In a mod's compression. Nothing else can read it, and nothing may drop it. */
        FOREIGN,
        DAMAGED
    }

    static final SlotContent NO_CHUNK = new SlotContent(Health.ABSENT, null);

    @Override
    public String toString() {
        return switch (health) {
            case ABSENT -> "absent";
            case SOUND, IRREGULAR -> String.valueOf(content);
            case FOREIGN -> "in a mod's compression";
            case DAMAGED -> "damaged";
        };
    }
}
