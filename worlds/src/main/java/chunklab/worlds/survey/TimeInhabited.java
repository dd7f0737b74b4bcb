package chunklab.worlds.survey;

import java.util.OptionalLong;

/** For how long players have been near a chunk, which the game counts in its {@code InhabitedTime}. */
public enum TimeInhabited {
    NEVER(0),
    UNDER_10_SECONDS(ticksBelow(10)),
    UNDER_A_MINUTE(ticksBelow(60)),
    UNDER_10_MINUTES(ticksBelow(600)),
    UNDER_AN_HOUR(ticksBelow(3600)),
    LONGER(Long.MAX_VALUE),
    NOT_RECORDED(Long.MAX_VALUE);

    private final long mostTicks;

    TimeInhabited(long mostTicks) {
        this.mostTicks = mostTicks;
    }

    static TimeInhabited of(OptionalLong ticks) {
        for (TimeInhabited band : values()) {
            if (ticks.isPresent() && ticks.getAsLong() <= band.mostTicks) {
                return band;
            }
        }
        return NOT_RECORDED;
    }

    private static long ticksBelow(long seconds) {
        return seconds * ChunkSummary.TICKS_PER_SECOND - 1;
    }
}
