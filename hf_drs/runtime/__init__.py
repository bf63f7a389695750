"""What parsing needs beside a network's arithmetic. Nothing here imports PyTorch."""
