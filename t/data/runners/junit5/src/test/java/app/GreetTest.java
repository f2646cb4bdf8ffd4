package app;

import org.junit.jupiter.api.*;
import org.junit.jupiter.params.*;
import org.junit.jupiter.params.provider.*;

class GreetTest {
    @Test void plain() {}

    @ParameterizedTest @ValueSource(ints = {1, 2}) void many(int n) {}

    @Disabled @Test void off() {}

    @Nested class Inner {
        @Test void deep() {}
    }
}
