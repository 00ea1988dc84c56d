"""FURTHER: Class Dice, descriptors, and one die that says yes or no, and or but."""
