import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import org.junit.jupiter.api.DisplayName;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class WalletTest {
    private final Wallet wallet = new Wallet();

    @Test
    @DisplayName("A new wallet is empty")
    void startsEmpty() {
        assertEquals(0, wallet.balance());
    }

    @Test
    @DisplayName("What is added is in the wallet")
    void adds() {
        wallet.add(250);
        assertEquals(250, wallet.balance());
    }

    @ParameterizedTest(name = "Spending {0} out of 100 cents works")
    @ValueSource(ints = {30, 100})
    void spends(int amount) {
        wallet.add(100);
        assertTrue(wallet.spend(amount));
        assertEquals(100 - amount, wallet.balance());
    }

    @Test
    @DisplayName("Spending more than there is changes nothing")
    void refusesTooMuch() {
        wallet.add(100);
        wallet.spend(101);
        assertEquals(100, wallet.balance());
    }
}
