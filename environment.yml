name: tictactoe
channels:
  - conda-forge
  - nodefaults
dependencies:
  - python>=3.11
  - ipywidgets>=8.1
  - jupyterlab>=4.2
  - matplotlib-base>=3.9
  - nbval>=0.11
  - psutil>=5.9.5
  - pypdf>=5
  - tqdm>=4.66.1
  - typst-py>=0.15
  # For the tests
  - pytest>=9
  - pytest-xdist
  - pyyaml
  - pip
  - pip:
      - playwright
      - -e .
