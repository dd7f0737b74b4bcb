package chunklab.harness;

import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;

/**
 * A coverage check: the property fails unless, for each constant of the enum, some try has called {@link Tried#reach}.
 * Make each so likely that 20 tries reach it on average. Then fewer than one seed in 400 million misses it.
 */
@Retention(RetentionPolicy.RUNTIME)
@Target(ElementType.METHOD)
public @interface Reaches {
    Class<? extends Enum<?>> value();
}
