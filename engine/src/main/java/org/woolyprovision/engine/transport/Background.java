package org.woolyprovision.engine.transport;

import java.time.Duration;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.ScheduledThreadPoolExecutor;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;

/** Time limits for streams that have none. Its threads are shared by all connections, and end when idle. */
public final class Background {
    private static final ExecutorService WORKERS = Executors.newCachedThreadPool(Background::daemon);
    private static final ScheduledThreadPoolExecutor CLOCK = new ScheduledThreadPoolExecutor(1, Background::daemon);

    static {
        CLOCK.setRemoveOnCancelPolicy(true);
    }

    private Background() {}

    /** Starts work that may block. */
    public static void run(Runnable work) {
        WORKERS.execute(work);
    }

    /** Starts work after a delay, unless the result is cancelled first. */
    public static Future<?> after(Duration delay, Runnable work) {
        return CLOCK.schedule(() -> run(work), delay.toNanos(), TimeUnit.NANOSECONDS);
    }

    /** Runs work and waits for it, but no longer than the limit. Says whether it finished well. */
    public static boolean within(Duration limit, Runnable work) {
        try {
            CompletableFuture.runAsync(work, WORKERS).get(limit.toNanos(), TimeUnit.NANOSECONDS);
            return true;
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            return false;
        } catch (ExecutionException | TimeoutException e) {
            return false;
        }
    }

    private static Thread daemon(Runnable work) {
        Thread thread = new Thread(work, "transport");
        thread.setDaemon(true);
        return thread;
    }
}
