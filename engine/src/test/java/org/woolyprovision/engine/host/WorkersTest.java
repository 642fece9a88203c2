package org.woolyprovision.engine.host;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class WorkersTest {

    @Test
    void underALimitASlowHostHoldsUpOnlyItsOwnPlace() {
        CountDownLatch others = new CountDownLatch(9);
        AtomicInteger running = new AtomicInteger();
        AtomicInteger most = new AtomicInteger();

        try (Workers workers = new Workers(10)) {
            List<Boolean> results = workers.map(IntStream.range(0, 10).boxed().toList(), 2, host -> {
                most.accumulateAndGet(running.incrementAndGet(), Math::max);
                try {
                    return host > 0 || others.await(1, TimeUnit.MINUTES);
                } catch (InterruptedException e) {
                    throw new AssertionError(e);
                } finally {
                    running.decrementAndGet();
                    others.countDown();
                }
            });

            assertThat(results).hasSize(10).containsOnly(true);
        }
        assertThat(most.get()).isBetween(1, 2);
    }
}
