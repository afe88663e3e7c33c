name: tictactoe
channels:
  - conda-forge
  - nodefaults
dependencies:
  - python=3.12 # Binder needs an exact version; any from 3.11 on will do
  - beautifulsoup4>=4.13
  - executing>=2
  - ipython>=8.12
  - ipywidgets>=8.1
  - jinja2>=3.1
  - jupyterlab>=4.2
  - matplotlib-base>=3.9
  - nbformat>=5.9
  - nbval>=0.11
  - psutil>=5.9.5
  - pure_eval>=0.2.2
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
