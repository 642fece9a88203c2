package org.woolyprovision.wooly.gpu;

import java.util.Optional;

/** One card. {@code memoryMib} is empty where the driver does not tell it, as on a GB10, which uses the system's RAM. */
public record Gpu(int index, String uuid, String name, Optional<Long> memoryMib, String driver, boolean migEnabled) {}
